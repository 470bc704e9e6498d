"""The panel, the menus and the reactions, measured in windows of every shape with long Russian names."""

import pytest
from playwright.async_api import expect

from tests.support.table_page import AT_REST
from tests.support.telegram_client import launched
from tests.support.turns import play

WINDOWS = [(320, 480), (568, 270), (390, 740), (844, 340), (1280, 800)]
NAMES = [f"{name} Преображенская" for name in ("Анастасия", "Ефросинья", "Маргарита", "Владлена", "Елизавета")]
NAMES += [name.replace("Преображенская", "Щедрина-Шишкова") for name in NAMES]
REMARK = "Широкая электрификация южных губерний даст мощный толчок подъёму сельского хозяйства"
_FAULTS = """async (root) => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const faults = [], frame = root.getBoundingClientRect();
    const note = (fault, node) => faults.push(`${fault}: ${node.textContent.slice(0, 40) || node.outerHTML}`);
    const shown = (selector) => [...root.querySelectorAll(selector)].filter((node) => node.offsetWidth > 1);
    const touchable = (node) => {
        const { left, top, width, height } = node.getBoundingClientRect();
        const at = (down) => document.elementFromPoint(left + width / 2, top + height * down);
        return [0.15, 0.85].every((down) => node.contains(at(down)));
    };
    if (frame.left < 0 || frame.top < 0 || frame.right > innerWidth + 0.5 || frame.bottom > innerHeight + 0.5)
        note("off the screen", root);
    for (const node of shown(".foot button, form button")) if (!touchable(node)) note("not in view", node);
    for (const node of shown("*").filter((node) => getComputedStyle(node).textOverflow !== "ellipsis")) {
        const { left, right } = node.getBoundingClientRect();
        if (left < frame.left - 0.5 || right > frame.right + 0.5 || node.scrollWidth > node.offsetWidth + 1)
            if (!node.matches("input")) note("too wide", node);
    }
    for (const node of shown("button, label, form input")) {
        node.scrollIntoView({ block: "center" });
        if (!touchable(node)) note("out of reach", node);
        if (Math.min(node.offsetWidth, node.offsetHeight) < 36) note("too small", node);
    }
    for (const node of shown("button, label, .tally bdi")) {
        if (node.matches("bdi") && node.scrollWidth > node.offsetWidth + 1) note("a name is cut", node);
        const label = [...node.childNodes].find((child) => child instanceof Text);
        for (const word of label?.data.matchAll(/\\p{L}+/gu) ?? []) {
            const range = new Range();
            range.setStart(label, word.index);
            range.setEnd(label, word.index + word[0].length);
            if (range.getClientRects().length > 1) note("a word is broken", node);
        }
    }
    if (scrollX || scrollY || document.querySelector("#felt").scrollTop) note("the page scrolls", root);
    for (const node of [root, ...shown(".body")]) node.scrollTop = 0;
    return faults;
}"""


async def assert_fits(table, selector, windows=WINDOWS):
    await table.page.locator(AT_REST).wait_for()
    for width, height in windows:
        await table.page.set_viewport_size({"width": width, "height": height})
        assert await table.page.locator(selector).evaluate(_FAULTS) == [], (width, height)


async def assert_sheet_fits(table, *way):
    """The buttons of `way` open it."""
    for label in way:
        await table.button(label).last.press("Enter")
        await table.page.locator(AT_REST).wait_for()
    await assert_fits(table, "#sheet", WINDOWS[:2])
    await table.page.keyboard.press("Escape")


async def russians(world, count):
    players = [await world.player(name, language="ru") for name in NAMES[:count]]
    return players, await world.text_group(players, title="Пятничный клуб любителей подкидного дурака")


async def open_page(phones, player):
    table = await phones.blank()
    await table.page.goto(launched(f"{phones.url}/table/", player.user.init_data()))
    await expect(table.panel).to_be_visible()
    return table


@pytest.mark.slow
async def test_the_start_menu_and_a_lobby_of_nine_fit(world, phones):
    players, group = await russians(world, 9)
    table = await open_page(phones, players[0])
    await assert_fits(table, "#panel .board")

    await table.button("Играть с друзьями").press("Enter")
    await assert_sheet_fits(table, "Компьютер", "+ Любитель")
    await assert_fits(table, "#panel .board", WINDOWS[:3])
    await table.button("Встать").press("Enter")
    await table.button("Мои результаты").wait_for()

    await world.lobby(players, group)
    table = await open_page(phones, players[0])
    await expect(table.panel.get_by_role("listitem")).to_have_count(9)
    await assert_fits(table, "#panel .board")
    for way in (["Позвать"], ["Правила"], ["Правила", "Ещё правила"], ["Меню", "Убрать игрока"]):
        await assert_sheet_fits(table, *way)

    await players[0].say("/cancel", group)
    await table.button("Новая игра").wait_for()
    await assert_fits(table, "#panel .board", WINDOWS[:2])


@pytest.mark.slow
async def test_three_against_three_has_room_for_its_menu_talk_result_counts_and_rematch(world, phones, stack):
    stack("6s", "7s", "8s", "9s", "10s", "Js Jd Qc", leader=0)
    players, group = await russians(world, 6)
    await world.deal(players, group, "/new 3v3")
    await play(players)
    await world.deal(players, group, "/new 3v3")
    table = await phones.open(players[5].user)
    await assert_sheet_fits(table, "Меню")
    await assert_sheet_fits(table, "Меню", "Как играть")
    for player in players[:3]:
        await player.say(REMARK)
    await table.button("Чат").press("Enter")
    await assert_fits(table, "#reactions", WINDOWS[:2])
    await assert_sheet_fits(table, "Написать")

    while not await table.panel.is_visible():
        for player in players[:5]:
            if player.choices:
                await player.move()
        await table.make_a_move()
        await world.settle()
    await expect(table.panel.locator(".tally li")).to_have_count(2)  # A side shares a line.
    await expect(table.panel).to_contain_text("Анастасия Преображенская, Маргарита и Елизавета")
    await players[1].say(REMARK)
    await expect(table.panel).to_contain_text(REMARK)
    assert await table.page.locator(".bubble:visible").count() == 0
    await assert_fits(table, "#panel .board")
    await assert_fits(table, "header", WINDOWS[:1])
    await assert_sheet_fits(table, "Меню", "Счёт дураков")
    await assert_sheet_fits(table, "Меню", "Счёт дураков", "Мои результаты")

    await players[0].press(players[0].sees()[-1], "Сыграть ещё")
    await expect(table.panel).to_contain_text("Ещё партию?")
    await assert_fits(table, "#panel .board")
