"""The page's geometry, measured in the browser: every card is large enough, and nothing hides what matters."""

from collections import Counter
from itertools import combinations, product
from typing import NamedTuple

import pytest
from playwright.async_api import expect

from tests.support.staged_table import TALK, Case, StagedTable

NAMES = ["Анна", "Борис Александрович", "Вера", "Григорий", "Даша", "Евгения"]
WINDOWS = [(320, 480), (360, 550), (390, 720), (568, 270), (667, 320), (844, 340), (568, 480), (768, 980), (1280, 720)]
CASES = [
    *(Case(seats, 30, vote=True, talk=True) for seats in range(2, 7)),
    *(Case(seats, hand, talk=True) for seats, hand in ((2, 1), (3, 6), (5, 18))),
    *(Case(seats, hand, talk=True, partners=True) for seats, hand in ((4, 12), (6, 6))),
    *(Case(seats, hand, pairs, stock=0) for seats, hand, pairs in ((2, 9, 1), (4, 2, 3), (5, 14, 4), (6, 30, 6))),
    *(Case(seats, hand, replay=True) for seats, hand in ((2, 30), (3, 1), (5, 12), (6, 30))),
    Case(6, 6, talk=True, replay=True, partners=True),
    Case(4, 6, pairs=3, away=True),
    *(Case(2, hand, pairs=0, raised=True) for hand in (6, 20)),
]
_BOXES = """() => Object.entries({
    felt: "#felt",
    trump: ".trump .index, #trump, #trump-name",
    count: ".count",
    name: "#seats .name, #seats .label",
    own: "#own-seat .name, #own-seat .label",
    avatar: ".seat .avatar",
    bout: "#cards .bout",
    hand: "#hand .card",
    open: "#cards .held[data-card]",
    back: ".held.back",
    talk: ".bubble.shown",
    reaction: ".reaction",
    caption: "#captions p:not(:empty)",
    control: "header button, #clock, aside, footer button, footer input, #last-bout svg",
}).flatMap(([kind, selector]) => [...document.querySelectorAll(selector)].flatMap((node) => {
    const { left, top, right, bottom, width, height } = node.getBoundingClientRect();
    const { a, b } = new DOMMatrix(node.style.transform);
    const name = node.dataset.card ?? (node.id || node.textContent);
    const seen = width && height && getComputedStyle(node).opacity !== "0";
    return seen ? [[kind, name, left, top, right, bottom, 100 * Math.hypot(a, b)]] : [];
}))"""
_MAY_TOUCH = [{"hand"}, {"open"}, {"back"}, *map(set, combinations(("back", "avatar", "reaction", "count"), 2))]
"""A seat's parts are drawn over each other in this order."""
_SMALLEST = {"bout": 44, "hand": 44, "open": 24}
_FULLEST = ((320, 480), Case(6, 30, replay=True))
"""Fifty-one cards face up in the smallest window, where open hands may be smaller still."""
_SLACK = 1.5
"""A tilted card's box is larger than the card."""


class Box(NamedTuple):
    kind: str
    name: str
    left: float
    top: float
    right: float
    bottom: float
    card_width: float

    def __str__(self) -> str:
        return f"{self.kind} {self.name[:12]!r} {[round(length) for length in self[2:]]}"

    def overlaps(self, other: "Box") -> bool:
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return min(across, down) > _SLACK

    def holds(self, other: "Box") -> bool:
        margins = (other.left - self.left, other.top - self.top, self.right - other.right, self.bottom - other.bottom)
        return min(margins) > -_SLACK


async def faults(staged, window, case):
    felt, *boxes = (Box(*box) for box in await staged.show(case, _BOXES))
    screen = Box("window", "", 0, 0, *window, 0)
    of_kind = Counter(box.kind for box in boxes)
    assert of_kind["bout"] == 2 * case.pairs
    assert of_kind["open"] > case.hand if case.replay else of_kind["hand"] == case.hand
    assert of_kind["trump"] == 2
    assert bool(of_kind["talk"]) == case.talk
    assert of_kind["reaction"] == case.seats * case.talk
    pairs = [set(pair) for pair in case.bout]

    smallest = _SMALLEST | ({"open": 20} if (window, case) == _FULLEST else {})
    found = [f"{box} is small" for box in boxes if box.card_width < smallest.get(box.kind, 0) - 0.05]
    if case.partners:
        labels = [box.name for box in boxes if box.kind == "name"]
        assert (labels.count("напарник"), labels.count("→ Григорий")) == (case.seats // 2 - 1, 1)
    if not (case.replay or any(box.name == "latest" for box in boxes)):
        found.append("the latest news is not shown")
    for box in boxes:
        # Of a card in the hand, the rank and suit must show.
        needed = box._replace(bottom=box.top + 0.7 * box.card_width) if box.kind == "hand" else box
        if not (screen if box.kind in ("control", "count", "avatar", "reaction", "own") else felt).holds(needed):
            found.append(f"{box} is cut off")
    in_view = [box._replace(bottom=min(box.bottom, felt.bottom)) if box.kind == "hand" else box for box in boxes]
    for one, other in combinations(in_view, 2):
        meant = {one.kind, other.kind} in _MAY_TOUCH or {one.name, other.name} in pairs
        if not meant and one.overlaps(other):
            found.append(f"{one} meets {other}")
    return found


@pytest.fixture
async def staged(world, phones, stack):
    """In Russian, whose words are the longest."""
    stack("7s 6c", "8s 9c", "8d 9d", "10d Jd", "10s Js", "Qs Qd", leader=5)
    players = [await world.player(name, language="ru") for name in NAMES]
    group = await world.text_group(players)
    await world.deal(players, group)
    await players[5].move()
    await players[2].say("/cancel", group)
    await world.settle()
    staged = StagedTable(await phones.blank())
    await staged.install()
    await staged.table.page.goto(phones.address(players[0].user))
    await staged.table.my_turn.wait_for()
    *_, staged.real = (frame for frame in phones.line.frames if frame["type"] == "state")
    assert staged.real["notices"]
    return staged


@pytest.mark.slow
async def test_cards_are_large_enough_and_nothing_hides_the_trump_a_count_a_name_or_a_card(staged):
    page, found = staged.table.page, []
    await page.evaluate("document.documentElement.style.opacity = 0")  # Boxes need no painting, which is slow.
    for window, case in product(WINDOWS, CASES):
        if case is CASES[0]:
            await page.set_viewport_size({"width": window[0], "height": window[1]})
        found += [f"{window} {case}: {fault}" for fault in (await faults(staged, window, case))[:3]]
    assert not found, "\n".join(found)

    # Talk moves no card.
    await page.set_viewport_size({"width": 360, "height": 550})
    quiet, talking = [await staged.show(Case(4, 6, pairs=3, talk=talk), _BOXES) for talk in (False, True)]
    assert "talk" in [box[0] for box in talking]
    assert [box for box in quiet if box[0] == "bout"] == [box for box in talking if box[0] == "bout"]

    # Talk that finds no room waits for its turn, and a long line is shown to its end.
    await page.clock.install()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 600"))
    await page.set_viewport_size({"width": 568, "height": 270})
    await staged.show(Case(6, 30, vote=True, talk=True))
    for line in TALK:
        await expect(page.locator(".bubble.shown")).to_contain_text(line.strip())
        await page.clock.run_for(2000)
    assert await page.locator(".bubble span").evaluate("words => words.scrollTop") > 0
    await page.clock.resume()

    await page.set_viewport_size({"width": 1280, "height": 720})
    await page.evaluate("document.querySelector('#bubbles').style.transform = 'translateY(80px)'")
    assert any("bout" in fault and "meets talk" in fault for fault in await faults(staged, WINDOWS[-1], CASES[0]))
