"""`durak-bot demo` as a visitor meets it: a real process, and a real browser."""

import asyncio
import re
import shutil
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

import bot.live
import bot.tools.demo
from bot.tools.demo import autoplay
from bot.tools.demo.autoplay import Autoplayer
from bot.tools.sandbox import Button, Sandbox
from bot.tools.sandbox.messages import MessageBody
from tests.conftest import skip_unless
from tests.support.browser import chromium_page, demo_process, make_a_move, phone, press, say, walk_to

MARKUP = "<img src=x><b>Z&amp;"
NARROW = {"width": 360, "height": 640}


@pytest.fixture
def demo(tmp_path, monkeypatch):
    """Started beside an operator's settings, any one of which would stop the bot if it saw them."""
    (tmp_path / "tmp").mkdir()
    (tmp_path / ".env").write_text("DURAK_LANGUAGE=klingon\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.setenv("DURAK_COMPUTER_PAUSE", "never")
    with demo_process() as running:
        yield running


@pytest.fixture
def blank_page(monkeypatch):
    skip_unless(shutil.which("chromium"), "chromium is not on PATH")
    expect.set_options(timeout=60_000)
    with monkeypatch.context() as patch:
        patch.delenv("TMPDIR", raising=False)  # Too long a path for Chromium's socket.
        with chromium_page() as page:
            errors = []
            page.on("pageerror", lambda error: errors.append(error))
            yield page
            assert not errors


@pytest.fixture
def page(demo, blank_page):
    requests = []
    blank_page.on("request", lambda request: requests.append(request.url))
    blank_page.goto(demo.url)
    yield blank_page
    assert all(url.startswith(demo.url) for url in requests)


class Staged:
    """The page at 360 px with no server behind it. A test says what Anna's chat holds."""

    def __init__(self, page):
        self.page, self.presses = page, []
        page.set_viewport_size(NARROW)
        page.add_init_script("window.EventSource = class { constructor() { window.states = this; } };")
        page.route("**/*", self._serve)
        page.goto("http://127.0.0.1:8036/")
        self.show()
        page.keyboard.press("2")

    def show(self, *messages, group=()):
        blank = {"started": True, "autoplay": False, "asked": False, "description": "", "messages": []}
        state = {
            "status": "running",
            "username": "bot",
            "languages": {},
            "others": [],
            "crowded": False,
            "dealt": False,
            "group": {"id": -1, "title": "Club", "messages": list(group)},
            "pair": {"id": 3, "messages": []},
            "friends": [blank | {"id": 1, "name": "Anna", "messages": messages}, blank | {"id": 2, "name": "Oleg"}],
        }
        self.page.evaluate("state => states.onmessage({ data: JSON.stringify(state) })", state)

    def key(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def _serve(self, route):
        folder, _, name = urlsplit(route.request.url).path.rpartition("/")
        package = bot.live if folder.startswith("/live") else bot.tools.demo
        if name == "press":
            self.presses.append(route.request.post_data_json["data"])
            route.fulfill(json={})
        else:
            route.fulfill(path=Path(package.__file__).with_name("page") / (name or "index.html"))


@pytest.fixture
def staged(blank_page):
    return Staged(blank_page)


def message(id_, *rows, text="A hand"):
    keyboard = [[{"label": label, "data": label} for label in row.split()] for row in rows]
    return {"id": id_, "sender": 9, "name": "Durak", "text": text, "entities": []} | {"keyboard": keyboard}


def add_friend(page, name, language):
    page.get_by_label("Friend's name").fill(name)
    page.get_by_label("Friend's language").select_option(label=language)
    page.get_by_role("button", name="Add friend").click()
    expect(phone(page, "Friday club").get_by_role("button", name=name, pressed=True)).to_be_visible()
    return phone(page, name)


def status_of(demo, method, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(demo.url).netloc)
    try:
        connection.request(method, path, body, headers)
        return connection.getresponse().status
    finally:
        connection.close()


def fits_sideways(page):
    return page.evaluate("[...document.querySelectorAll('html, main')].every(e => e.scrollWidth <= innerWidth)")


@pytest.mark.slow
def test_a_whole_game_is_played_by_keyboard_at_360_px(page):
    page.set_viewport_size(NARROW)
    group, anna = phone(page, "Friday club"), phone(page, "Anna")

    def enter(label):
        key = group.get_by_role("button", name=label).last
        key.wait_for()
        page.wait_for_timeout(600)
        walk_to(key)
        page.keyboard.press("Enter")

    expect(group).to_contain_text("1. Anna")
    page.keyboard.press("1")
    enter("Join")
    expect(group).to_contain_text("2. Oleg")
    group.get_by_role("button", name="Anna", exact=True).press("Space")
    page.keyboard.press("Escape")
    for label in ("Rules", "24 cards"):  # The smallest deck, for a short game.
        enter(label)
    expect(group).to_contain_text("· 24 cards")
    enter("Deal")
    while make_a_move(page, by_keyboard=True, always_take=True):
        assert fits_sideways(page)
        assert page.evaluate("document.activeElement.matches('.current :focus-visible')")

    page.keyboard.press("1")
    expect(group).to_contain_text(re.compile("is the durak|A draw"))
    page.keyboard.press("2")
    say(anna, "/record")
    with page.expect_download() as download:
        anna.locator(".document").click()
    replay = [sys.executable, "-m", "bot", "replay", "--json", download.value.path()]
    assert '"durak"' in subprocess.run(replay, capture_output=True, text=True, check=True).stdout


@pytest.mark.slow
def test_a_newcomer_is_seated_and_plays_across_a_restart(demo, page):
    group, anna = phone(page, "Friday club"), phone(page, "Anna")
    expect(group).to_contain_text("1. Anna")
    friend = add_friend(page, MARKUP, "Українська")
    expect(friend).to_contain_text("Грайте в дурня")
    press(group, "Join")  # Through a start link: this friend has never written to the bot.
    expect(group).to_contain_text(f"2. {MARKUP}")
    press(group, "Deal")
    expect(friend).to_contain_text("у колоді 24")
    expect(anna).to_contain_text(f"{MARKUP} 6")
    page.wait_for_function("() => document.querySelector('.group img')?.naturalWidth > 0")
    assert page.locator("img[src=x], .text b").count() == 0

    [before] = psutil.Process(demo.process.pid).children()
    page.get_by_role("button", name="Restart").click()
    expect(page.locator("#status")).to_have_text("Restarting the bot…")
    assert make_a_move(page)  # Made while the bot is going down or coming up.
    expect(page.locator("#status")).to_have_text("The bot is running")
    assert not before.is_running()
    expect(anna).to_contain_text("←")


@pytest.mark.slow
def test_two_friends_play_in_their_own_chat(page):
    anna, chat = phone(page, "Anna"), phone(page, "One-to-one chat")
    press(anna, "Play with friends")
    chat.get_by_label("Message").press_sequentially("24")
    chat.get_by_role("button", name="24 cards").click()
    press(chat, "Join")
    expect(chat).to_contain_text("1. Anna")
    chat.get_by_role("button", name="Oleg", exact=True).click()
    for label in ("Join", "Deal"):
        press(chat, label)
    for each in (chat, anna):
        expect(each).to_contain_text("stock 12")


@pytest.mark.slow
def test_open_table_opens_the_page_inside_the_phone_and_outlives_a_restart(page):
    group, anna = phone(page, "Friday club"), phone(page, "Anna")
    for label in ("Join", "Deal"):
        press(group, label)
    page.emulate_media(reduced_motion="reduce")
    press(anna, "Open table")
    table = anna.frame_locator("iframe")
    expect(table.locator("#hand .card")).to_have_count(6)
    page.get_by_role("button", name="Dark theme").click()
    expect(table.locator("html")).to_have_attribute("data-theme", "dark")

    page.get_by_role("button", name="Restart").click()
    expect(page.locator("#status")).to_have_text("Restarting the bot…")
    table.get_by_role("button", name="Menu").click()
    table.get_by_role("button", name="How to play").click()
    expect(table.get_by_role("dialog")).to_contain_text("The deck has 36 cards")
    press(anna, "Back")
    press(anna, "Close")
    expect(anna.locator("article").last).to_contain_text("You 6")


@pytest.mark.slow
def test_a_tab_is_yellow_while_its_open_table_asks_for_a_move(page):
    page.emulate_media(reduced_motion="reduce")
    for label in ("Join", "Deal"):
        press(phone(page, "Friday club"), label)
    yellow = page.locator("#chats .asked")
    leader = yellow.inner_text()
    [defender] = {"Anna", "Oleg"} - {leader}
    for name in (leader, defender):
        press(phone(page, name), "Open table")
        expect(phone(page, name)).to_contain_text("Play here instead")
    expect(yellow).to_have_text([leader])

    page.set_viewport_size(NARROW)  # The defender's table is out of sight.
    yellow.click()
    table = phone(page, leader).frame_locator("iframe")
    table.locator('[aria-busy="false"] .playable').first.press("Enter")
    if table.locator(".target").count():  # The hand has another card of that rank.
        table.locator(".target").press("Enter")
    expect(yellow).to_have_text([defender])


@pytest.mark.slow
def test_friends_fill_the_group_and_play_by_themselves(page):
    group = phone(page, "Friday club")
    page.get_by_role("button", name="Fill the group").click()
    expect(group).to_contain_text("6. ")
    expect(page.locator(".phone")).to_have_count(4)
    phone(page, "Anna").get_by_label("Autoplay").check()
    expect(page.get_by_text("You press Deal")).to_be_visible()
    press(group, "Deal")
    expect(group).to_contain_text(re.compile("← [^?]|is taking|took"))
    expect(page.get_by_text("You press Deal")).to_be_hidden()

    page.get_by_label("Friend to show").select_option(label="Mia")
    page.get_by_role("button", name="Show phone").click()
    expect(phone(page, "Mia").get_by_label("Autoplay")).to_be_checked()


@pytest.mark.slow
def test_links_menus_and_toasts(page):
    group, anna, oleg = (phone(page, name) for name in ("Friday club", "Anna", "Oleg"))
    press(group, "Add computer")
    expect(group.locator(".toast")).to_have_text("Press Join first.")

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(group, "Invite")
    press(group, "Copy link")
    expect(group.locator(".toast")).to_have_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    press(group, "Share link")
    group.locator(".own").get_by_role("link", name=link).click()
    expect(oleg).to_contain_text("2. Oleg")

    press(group, "Deal")
    press(group, "My cards")
    expect(oleg.locator(".own").last).to_contain_text("/start")
    expect(oleg).to_contain_text("You 6")
    expect(group).not_to_contain_text("You 6")
    press(group, "Anna")

    press(anna, "Commands")
    anna.get_by_role("button", name="How to play").click()
    anna.get_by_role("link", name="/privacy").click()
    expect(anna).to_contain_text("What I store about you")

    say(group, "I never lose")
    press(group, "Oleg")
    group.get_by_text("I never lose").click()
    group.locator("article", has_text="I never lose").get_by_role("button", name="Reply to Anna").click()
    say(group, "/stats")
    expect(group.locator(".own blockquote")).to_contain_text("I never lose")
    expect(group).to_contain_text("Anna in this group")


@pytest.mark.slow
def test_rows_counted_from_the_bottom_keep_their_place_and_the_focus(staged):
    welcome = message(1, "Play", text="Welcome\n" * 30)
    staged.show(welcome, message(2, "6♠ 7♠ 8♠", "Take Done"))
    walk_to(staged.key("8♠"))
    place = staged.key("8♠").bounding_box()

    staged.show(welcome, message(2, "More", "6♠ 7♠ 9♠", "Take Done", text="Longer\n" * 5))
    expect(staged.key("9♠")).to_be_focused()
    assert staged.key("9♠").bounding_box() == place

    staged.show(welcome)  # Posted afresh, the old one going first.
    staged.page.keyboard.press("Enter")
    staged.show(welcome, fresh := message(3, "6♠ 7♠ J♠", "Take Done"))
    expect(staged.key("J♠")).to_be_focused()

    staged.show(welcome, fresh, fresher := message(4, "6♠ 7♠ Q♠", "Take Done"))  # And the new one coming first.
    staged.show(welcome, fresher)
    expect(staged.key("Q♠")).to_be_focused()
    assert staged.key("Q♠").bounding_box() == place
    assert not staged.presses


def test_a_new_message_does_not_move_a_chat_that_is_scrolled_up(staged):
    old = message(1, "Old", text="Text\n" * 40), message(2, text="Text\n" * 40)
    staged.show(*old)
    walk_to(staged.key("Old"))
    expect(staged.key("Old")).to_be_in_viewport()
    place = staged.key("Old").bounding_box()
    staged.show(*old, message(3, "New"))
    assert staged.key("Old").bounding_box() == pytest.approx(place, abs=1)


def test_a_double_click_is_two_taps_on_whatever_is_there(staged):
    staged.show(message(1, "6♠ 7♠"))
    staged.key("7♠").dblclick()
    staged.page.mouse.down()
    staged.show(message(1, "More", "8♠ 9♠"))
    with staged.page.expect_response(lambda response: "9♠" in str(response.request.post_data_json)):
        staged.page.mouse.up()
    assert staged.presses == ["7♠", "7♠", "9♠"]


@pytest.mark.slow
def test_a_label_is_cut_where_android_cuts_it(staged):
    def room_and_cut():
        return staged.key("10♠").evaluate(
            "({ firstChild: label }) => [label.clientWidth, label.scrollWidth > label.clientWidth]"
        )

    six = message(1, "10♠ 6♥ 7♥ 8♥ 9♥ J♥")
    staged.show(six, group=[six])
    assert room_and_cut() == [38, False]
    staged.page.keyboard.press("1")
    assert room_and_cut() == [30, True]


@pytest.mark.slow
def test_the_theme_follows_the_system_until_it_is_switched(staged):
    page, switch = staged.page, staged.key("Dark theme")
    page.emulate_media(color_scheme="dark")
    expect(switch).to_have_attribute("aria-pressed", "true")
    expect(page.locator("body")).to_have_css("background-color", "rgb(10, 15, 21)")
    switch.click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(238, 241, 244)")


async def test_a_friend_joins_once_plays_what_is_lit_plays_again_and_answers_every_call(monkeypatch):
    for name, seconds in {"_GLANCE": 0, "_THINKING": (0, 0), "_READING": (0, 0), "_ANSWERS_AHEAD": 0}.items():
        monkeypatch.setattr(autoplay, name, seconds)
    sandbox = Sandbox()
    mia = sandbox.add_user("Mia")
    group = sandbox.add_group("Club", [mia])
    pressed = set()

    async def presses_after(chat, text, *buttons):
        """Labels with a star are lit."""
        for old in mia.chat.messages if chat is mia.chat else ():
            sandbox.remove(old)
        row = tuple(Button(each.strip("*"), f"{text} {each}", style="success" * ("*" in each)) for each in buttons)
        sandbox.post(sandbox.draft(chat, sandbox.me, MessageBody(text, keyboard=(row,))))
        pressed.clear()
        for _ in range(20):
            await asyncio.sleep(0)
        return pressed

    async def press(user, message, button):
        pressed.add(button.label)

    playing = asyncio.create_task(Autoplayer(mia, group, Random(1)).run(press))
    assert await presses_after(group, "Lobby", "Join*", "Deal*") == {"Join"}
    assert not await presses_after(group, "Lobby", "Join*", "Deal*")
    assert not await presses_after(mia.chat, "Wait", "6♠", "7♠*", "Take")
    assert not await presses_after(group, "Another lobby", "Join*")
    assert await presses_after(mia.chat, "👉", "6♠", "7♠*", "Take*") == {"7♠"}
    assert await presses_after(mia.chat, "👉", "6♠", "7♠*", "Beat 6♦*", "Back") == {"Beat 6♦"}
    assert await presses_after(mia.chat, "👉", "6♠", "Take*", "Done") == {"Take"}
    assert "Play again" in await presses_after(mia.chat, "Over", "Play again")
    for _ in ("breather", "the next breather"):
        assert await presses_after(mia.chat, "🔔", "Я тут*", "Не сегодня") == {"Я тут"}
    playing.cancel()


def test_only_its_own_page_is_obeyed(demo):
    assert status_of(demo, "GET", "/") == 200
    assert status_of(demo, "GET", "/", Host="elsewhere.example") == 403
    assert status_of(demo, "POST", "/restart", Origin="http://elsewhere.example") == 403
    assert status_of(demo, "POST", "/restart", Origin="null") == 403
    assert status_of(demo, "POST", "/restart", Origin=demo.url.rstrip("/")) == 200
    assert status_of(demo, "POST", "/friends", '{"name": " ", "language": "en"}') == 400
    assert status_of(demo, "POST", "/send", '{"friend": 1, "chat": 1, "text": "hi"}') == 404
    sockets = psutil.Process(demo.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


@pytest.mark.parametrize(("number", "moment"), [(signal.SIGINT, b"running"), (signal.SIGTERM, b"starting")])
def test_a_signal_leaves_no_child_and_no_folder(demo, tmp_path, number, moment):
    connection = HTTPConnection(urlsplit(demo.url).netloc)
    connection.request("GET", "/states")
    states = connection.getresponse()
    assert any(b'"status": "%s"' % moment in line for line in states)
    children = psutil.Process(demo.process.pid).children(recursive=True)
    assert children
    assert list((tmp_path / "tmp").iterdir())

    demo.process.send_signal(number)
    assert demo.process.wait(60) == 0
    states.close()
    assert not psutil.wait_procs(children, timeout=10)[1]
    assert {path.name for path in tmp_path.rglob("*")} == {"tmp", ".env"}


def test_a_busy_port_is_one_clear_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        ended = subprocess.run([sys.executable, "-m", "bot", "demo", "--port", port], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (1, "")
    [line] = ended.stderr.splitlines()
    assert port in line
    assert "--port" in line
