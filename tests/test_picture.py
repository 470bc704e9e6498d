from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.chat.screens import lettering, picture
from bot.chat.screens.picture_spec import PictureSpec, Role, SeatSpec
from engine.cards import RANK_NAMES, Card, parse_cards

RUSSIAN = (*RANK_NAMES[:9], "В", "Д", "К", "Т")
ANNA = SeatSpec("Anna", 4, Role.ATTACKER, "attacks", acting=False, computer=False)
OLEG = SeatSpec("Oleg", 6, Role.DEFENDER, "defends", acting=True, computer=False)
FULL_TABLE = tuple(zip(parse_cards("10s 10d Qh Jc Kh Jd"), parse_cards("Qs Kd Ah Ac 6c 10c"), strict=True))
SCENE = PictureSpec((ANNA, OLEG), FULL_TABLE[:2], Card.parse("9c"), 13, 4, RANK_NAMES, "stock", "discards")


def with_anna(**changes):
    return replace(SCENE, seats=(replace(ANNA, **changes), OLEG))


def changed_area(one, other):
    """The box around everything that differs between two scenes' pictures."""
    return ImageChops.difference(*(Image.open(BytesIO(picture.draw(s))) for s in (one, other))).getbbox()


@pytest.mark.parametrize("players", range(2, 7))
def test_the_busiest_board_is_a_jpeg_under_100_kb(players):
    seat = SeatSpec("Александра Константинопольская", 30, Role.DEFENDER, "отбивается", True, True)
    data = picture.draw(replace(SCENE, seats=(seat,) * players, table=FULL_TABLE, ranks=RUSSIAN))
    image = Image.open(BytesIO(data))
    assert (image.format, image.size) == ("JPEG", (picture.WIDTH, picture.HEIGHT))
    assert len(data) < 100_000


def test_a_picture_leaves_no_trace_in_the_next():
    first = picture.draw(SCENE)
    picture.draw(replace(with_anna(role=Role.DURAK), table=(), stock=0, ranks=RUSSIAN))
    assert picture.draw(SCENE) == first


@pytest.mark.parametrize(
    "other",
    [
        with_anna(name="Mia"),
        with_anna(cards=5),
        with_anna(label="waits"),
        with_anna(acting=True),
        with_anna(computer=True),
        *(with_anna(role=role) for role in Role if role is not ANNA.role),
        replace(SCENE, table=(FULL_TABLE[0], (FULL_TABLE[1][0], None))),
        replace(SCENE, trump_card=Card.parse("8c")),
        replace(SCENE, stock=12),
        replace(SCENE, discards=6),
        replace(SCENE, ranks=RUSSIAN),
        replace(SCENE, stock_label="колода"),
        replace(SCENE, discards_label="бито"),
    ],
)
def test_every_part_of_a_scene_shows(other):
    assert changed_area(SCENE, other)


def test_an_empty_stock_leaves_only_the_trump_suit():
    empty = replace(SCENE, stock=0)
    assert not changed_area(empty, replace(empty, trump_card=Card.parse("Ac")))
    assert changed_area(empty, replace(empty, trump_card=Card.parse("9h")))


def test_seats_run_clockwise():
    scene = replace(SCENE, seats=(ANNA,) * 4)
    corners = []
    for seat in range(4):
        seats = tuple(OLEG if other == seat else ANNA for other in range(4))
        left, top, right, bottom = changed_area(scene, replace(scene, seats=seats))
        corners.append((left + right > picture.WIDTH, top + bottom > picture.HEIGHT))
    assert corners == [(False, False), (True, False), (True, True), (False, True)]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Їжак Ґудзь-Євтух", "Їжак Ґудзь-Євтух"),
        ("Jose\u0301 Łukasz Nguyễn", "José Łukasz Nguyễn"),
        ("🦔 Anna 🦔\nK", "Anna K"),
        ("𝓞𝓵𝓮𝓰", "Oleg"),
        ("\u202eMia\x00\u200b", "Mia"),
        ("李小龙", ""),
        ("محمد.", ""),
    ],
)
def test_a_name_keeps_only_what_the_font_has(name, shown):
    assert lettering.legible(name) == shown


def test_a_name_with_nothing_legible_becomes_the_seat_number():
    assert not changed_area(with_anna(name="李小龙 🐉"), with_anna(name="#1"))


@pytest.mark.parametrize("text", ["W" * 500, "i" * 500, "Щ " * 40, "iiiiiiiiiiiiWWWWWWWW"])
def test_a_long_line_is_cut_to_its_room(text):
    mask = lettering.line(text, 30, 150)
    assert 110 < mask.width <= 150
    assert mask.getbbox()[2] < mask.width, "the ellipsis is whole"
