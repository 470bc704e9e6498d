"""`durak-bot demo` as a visitor meets it: a real process, and a real browser."""

import re
import shutil
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from tests.conftest import skip_unless
from tests.support.browser import chromium_page, demo_process, make_a_move, phone, press, say

MARKUP = "<img src=x><b>Z&amp;"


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
def page(demo, monkeypatch):
    skip_unless(shutil.which("chromium"), "chromium is not on PATH")
    monkeypatch.delenv("TMPDIR")  # Too long a path for Chromium's socket.
    expect.set_options(timeout=60_000)
    with chromium_page() as page:
        errors, requests = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(demo.url)
        yield page
        assert not errors
        assert all(url.startswith(demo.url) for url in requests)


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


def test_a_whole_game_is_played_in_the_page_across_a_restart(demo, page):
    group, anna = phone(page, "Friday club"), phone(page, "Anna")
    expect(group).to_contain_text("1. Anna")
    friend = add_friend(page, MARKUP, "Українська")
    expect(friend).to_contain_text("Грайте в дурня")
    press(group, "Join")  # Through a start link: this friend has never written to the bot.
    expect(group).to_contain_text(f"2. {MARKUP}")
    press(group, "Deal")
    expect(friend).to_contain_text("колода 24")
    expect(anna).to_contain_text(f"{MARKUP} 6")
    page.wait_for_function("() => document.querySelector('.group img')?.naturalWidth > 0")
    assert page.locator("img[src=x], .text b").count() == 0

    for _ in range(4):
        assert make_a_move(page)
    [before] = psutil.Process(demo.process.pid).children()
    page.get_by_role("button", name="Restart").click()
    expect(page.locator("#status")).to_have_text("Restarting the bot…")
    assert make_a_move(page)  # Made while the bot is going down or coming up.
    expect(page.locator("#status")).to_have_text("The bot is running")
    assert not before.is_running()

    while make_a_move(page):
        pass
    expect(group).to_contain_text(re.compile("is the durak|A draw"))
    say(anna, "/record")
    with page.expect_download() as download:
        anna.locator(".document").click()
    replay = [sys.executable, "-m", "bot", "replay", "--json", download.value.path()]
    assert '"durak"' in subprocess.run(replay, capture_output=True, text=True, check=True).stdout


def test_links_menus_toasts_and_cards_shown_in_the_group(page):
    group, anna, oleg = (phone(page, name) for name in ("Friday club", "Anna", "Oleg"))
    press(group, "Deal")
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
    expect(group.locator("article", has_text="Only you can see this")).to_contain_text("You 6")
    expect(group.get_by_role("alertdialog")).to_contain_text("Your cards")
    press(group, "Anna")
    expect(group).not_to_contain_text("You 6")
    expect(group.get_by_role("alertdialog")).to_be_hidden()

    press(anna, "Commands")
    anna.get_by_role("button", name="How to play").click()
    anna.get_by_role("link", name="/privacy").click()
    expect(anna).to_contain_text("What I store about you")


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
