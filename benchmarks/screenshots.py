"""Plays in the demo and at the live table, and saves the README's screenshots: `python -m benchmarks.screenshots`.

It needs `chromium` on PATH, and looks best with the Roboto and Noto Color Emoji fonts installed.
"""

import asyncio
import re
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image
from playwright.sync_api import Page

from bot.model.lobby import seat_plan
from engine.cards import parse_cards
from engine.deal import Deal
from tests.support.browser import chromium_page, demo_process, make_a_move, phone, press, say
from tests.support.table_page import chromium_phones
from tests.support.world import World

IMAGES = Path(__file__).parent.parent / "docs" / "images"
_SETTLE_MS = 300
_HANDS = ("7s 7d 8c Js Kc 6h", "6c 10s Qd Ks Ac Jh", "7c 9s 10d Qc Ad Kh", "6s 8d 9c Jd Qs Ah")
_STOCK = "6d 8s 9d 10c Jc Kd As 7h 8h 10h Qh 9h"


def main() -> None:
    _demo()
    asyncio.run(_live_table())


def _demo() -> None:
    with demo_process() as demo, chromium_page(height=900, scale=1.5) as page:
        page.goto(demo.url)
        group, oleg = phone(page, "Friday club"), phone(page, "Oleg")
        group.get_by_role("button", name="Join").wait_for()
        say(oleg, "/settings")
        for label in ("Русский", "С картинкой"):
            press(oleg, label)
        for label in ("Join", "Add computer", "+ Normal", "Deal"):
            press(group, label)
        while not _worth_showing(page):
            if not make_a_move(page):  # The deal is real, so a game may pass without such a moment.
                for friend in ("Anna", "Oleg"):
                    press(group, friend)
                    press(group, "Play again")
                group.get_by_role("button", name="My cards").wait_for()
        page.mouse.move(0, 0)
        page.locator(".toast:visible").first.wait_for(state="detached")
        _save(Image.open(BytesIO(page.screenshot())), IMAGES / "demo.png")


def _worth_showing(page: Page) -> bool:
    """Anna has a card to beat, and the means, beside a pair that is beaten already."""
    asked = page.locator(".phone:not(.group) article", has_text="👉")
    asked.or_(page.get_by_role("button", name="Play again")).first.wait_for()
    page.wait_for_timeout(_SETTLE_MS)
    return any(re.search(r"←.*←.*\n.*\n👉\sBeat", text) for text in asked.all_inner_texts())


async def _live_table() -> None:
    """One bout of a stacked deal, on the phones of its defender and of two throwers."""
    hands, stock = tuple(map(parse_cards, _HANDS)), parse_cards(_STOCK)
    with (
        TemporaryDirectory() as folder,
        patch.object(Deal, "shuffled", lambda rules, *_, **__: Deal(rules, hands, stock, stock[-1], 0)),
        patch.object(seat_plan, "draw_order", list),
    ):
        async with chromium_phones() as phones, World(f"{folder}/durak.db", Path(folder)) as world:
            await world.start(**phones.settings)
            people = {"Anna": "en", "Oleg": "en", "Mia": "ru", "Timur": "en"}
            players = [await world.player(name, language=language) for name, language in people.items()]
            await world.deal(players, await world.text_group(players))
            anna, oleg, mia = [
                await phones.open(player.user, width=360, height=680, device_scale_factor=1.5, color_scheme=theme)
                for player, theme in zip(players, ("dark", "light", "dark"), strict=False)
            ]
            await mia.button("Меню").tap()
            await mia.page.get_by_role("switch").last.tap()
            await mia.button("Закрыть").tap()
            for page, card in ((anna, "7s"), (anna, "7s"), (oleg, "10s"), (anna, "7d")):  # The first tap only raises.
                await page.my_turn.wait_for()
                await page.tap(card)
            await mia.card("7d").wait_for()
            await mia.tap("7c")
            await oleg.my_turn.wait_for()
            await players[3].say("Take it, Oleg!")
            await oleg.page.wait_for_timeout(_SETTLE_MS)
            shots = [Image.open(BytesIO(await each.page.screenshot())) for each in (oleg, anna, mia)]
    gap, (width, height) = 24, shots[0].size
    picture = Image.new("RGB", (len(shots) * (width + gap) + gap, height + 2 * gap), "#8b98a5")
    for place, shot in enumerate(shots):
        picture.paste(shot, (gap + place * (width + gap), gap))
    _save(picture, IMAGES / "live-table.webp")


def _save(picture: Image.Image, path: Path) -> None:
    """A PNG gets a palette, which would put bands into the felt."""
    path.parent.mkdir(exist_ok=True)
    flat = path.suffix == ".png"
    (picture.quantize(method=Image.Quantize.FASTOCTREE) if flat else picture).save(path, optimize=True, quality=88)
    print(f"Wrote {path.name}, {path.stat().st_size // 1000} kB.")


if __name__ == "__main__":
    main()
