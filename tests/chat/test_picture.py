"""The picture is read back from its pixels: text by finding its glyphs, the rest by what differs."""

from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import combinations
from random import Random

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from bot.chat.picture import drawing, lettering, sprites, tiles
from bot.chat.picture.short_names import short_names
from bot.chat.picture.spec import PictureSpec, SeatSpec
from bot.chat.screens.game_parts import picture_of, picture_of_the_bout
from bot.i18n import words_in
from bot.model.play.role import Role
from bot.model.snapshot import Snapshot
from bot.wording.game_text import GameText
from engine.cards import RANK_NAMES, Card, parse_cards
from tests.support.partners import partner_game, tap

RUSSIAN = (*RANK_NAMES[:9], "В", "Д", "К", "Т")
NAMES = ["Anna", "Boris", "Vera", "Gleb", "Dasha", "Oleg"]
ANNA = SeatSpec("Anna", 4, Role.ATTACKER, "attacks", acting=False, computer=False)
OLEG = SeatSpec("Oleg", 6, Role.DEFENDER, "defends", acting=True, computer=False)
FULL_TABLE = tuple(zip(parse_cards("10s 10d Qh Jc Kh Jd"), parse_cards("Qs Kd Ah Ac 6c 10c"), strict=True))
BOARD = PictureSpec((ANNA, OLEG), FULL_TABLE[:2], Card.parse("9c"), 13, 4, RANK_NAMES, "stock", "discards")
FINISHED = replace(BOARD, seats=(replace(ANNA, role=Role.DURAK), replace(OLEG, role=Role.OUT, cards=0)), table=())


def with_anna(**changes):
    return replace(BOARD, seats=(replace(ANNA, **changes), OLEG))


def seated(names):
    return replace(BOARD, seats=tuple(replace(ANNA, name=name) for name in names))


def seen(spec, box=None):
    image = Image.open(BytesIO(drawing.draw(spec)))
    return image.crop((box.left, box.top, box.left + box.width, box.top + box.height)) if box else image


def changed_area(one, other):
    return ImageChops.difference(seen(one), seen(other)).getbbox()


def white_ink(image):
    ink = image.convert("L").point(lambda level: 255 * (level > 170))
    return ink.crop(ink.getbbox())


@cache
def typeset(text):
    """Set by FreeType, with none of the picture's own lettering."""
    image = Image.new("L", (600, 80))
    ImageDraw.Draw(image).text((10, 10), text, fill=255, font=lettering.font(40))
    return white_ink(image).resize((64, 16), Image.Resampling.BOX)


def read(image, among):
    """Which of these texts the white ink in `image` is, if any."""
    ink = white_ink(image).resize((64, 16), Image.Resampling.BOX)
    error, text = min((ImageStat.Stat(ImageChops.difference(ink, typeset(str(t)))).mean[0], t) for t in among)
    return text if error < 60 else None


@pytest.mark.parametrize("players", [2, 4, 6])
def test_a_hand_of_any_size_shows_its_count(players):
    for cards in range(1, 53):
        seat = seen(replace(BOARD, seats=(replace(ANNA, cards=cards),) * players), drawing.seat_boxes(players)[0])
        assert read(ImageChops.invert(seat.crop((17, 22, 55, 58))), range(100)) == cards


@pytest.mark.parametrize("labels", [("stock", "discards"), ("колода", "бито"), ("колода", "відбій")])
def test_the_piles_show_their_counts_and_labels(labels):
    words = ["stock", "discards", "колода", "бито", "відбій", "disca…", "коло…"]
    for count in range(1, 53):
        spec = replace(BOARD, stock=count, discards=count, stock_label=labels[0], discards_label=labels[1])
        stock, discards = seen(spec, drawing.STOCK), seen(spec, drawing.DISCARDS)
        assert read(stock.crop((47, 12, 97, 52)), range(100)) == count
        assert read(discards.crop((47, 36, 97, 76)), range(100)) == count
        assert (read(stock.crop((0, 82, 128, 112)), words), read(discards.crop((0, 102, 128, 128)), words)) == labels


def test_an_empty_stock_shows_a_nought_and_only_the_trump_suit():
    empty = replace(BOARD, stock=0)
    assert read(seen(empty, drawing.STOCK).crop((43, 38, 93, 78)), range(100)) == 0
    assert not changed_area(empty, replace(empty, trump_card=Card.parse("Ac")))
    assert changed_area(empty, replace(empty, trump_card=Card.parse("9h")))


def test_the_narrowest_seats_show_who_is_who():
    shown = {
        "Alexander (17)": "Alex… (17)",
        "Alexander (42)": "Alex… (42)",
        "Alexander Petrov": "Ale… Petr…",
        "Alexander Popov": "Ale… Popov",
        "李小龙": "LiXiaoLong",
        "Mia": "Mia",
    }
    names = [seen(seated(shown), box).crop((63, 12, 188, 43)) for box in drawing.seat_boxes(6)]
    assert [read(name, [*shown.values(), "Alexande…"]) for name in names] == list(shown.values())


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Konstantinopolsky", "Mia"], ["Konstanti…", "Mia"]),
        (["Alexander", "Alexander Popov"], ["Alexander", "Ale… Popov"]),
        (["Player1234567", "Player1234568"], ["Playe…567", "Playe…568"]),
        (["Anna 🌸", "Anna 🔥"], ["Anna #1", "Anna #2"]),
        (["Max", "Мах"], ["Max #1", "Мах #2"]),
        (["Anna #2", "Anna", "Anna 🔥"], ["Anna 2", "Anna #2", "Anna #3"]),
        (["李", "丽"], ["Li #1", "Li #2"]),
        (["\u200b", "Mia"], ["#1", "Mia"]),
    ],
)
def test_a_short_name_keeps_what_sets_it_apart(names, short):
    assert list(short_names(names, [122] * len(names), 20)) == short


def test_any_two_short_names_differ_and_fit():
    random = Random(1)
    parts = ["Alexander", "Alexandra", "WWWWWWWW", " ", " ", "Щ", "(17)", "(42)", "李", "🦔", "…", "#2", "a", "а"]
    for _ in range(500):
        names = ["".join(random.choices(parts, k=random.randint(1, 4))) for _ in range(6)]
        rooms = random.choices([98, 122, 186], k=6)
        short = short_names(names, rooms, 20)
        assert all(short) and all(one != other for one, other in combinations(short, 2)), names
        # Three of the widest letters and a seat's number may need a little narrowing.
        assert all(lettering.width(name, 20) <= room * 1.2 for name, room in zip(short, rooms, strict=True)), names


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Їжак Ґудзь-Євтух", "Їжак Ґудзь-Євтух"),
        ("Jose\u0301 Łukasz Nguyễn", "José Łukasz Nguyễn"),
        ("🦔 Anna 🦔\nK", "Anna K"),
        ("𝓞𝓵𝓮𝓰", "Oleg"),
        ("\u202eMia\x00\u200b", "Mia"),
        ("李小龙", "LiXiaoLong"),
        ("さくら", "sakura"),
        ("\u200e\u2068محمد\u2069", "mhmd"),
        ("🦔 (17)", "hedgehog (17)"),
    ],
)
def test_a_name_is_spelled_in_letters_that_the_font_has(name, shown):
    assert lettering.legible(name) == shown


@pytest.mark.parametrize("epaulettes", [0, 1, 2])
def test_the_durak_wears_as_many_epaulettes_as_were_given(epaulettes):
    durak = seen(replace(with_anna(role=Role.DURAK, epaulettes=epaulettes), table=()), drawing.TABLE)
    fringes = [ImageStat.Stat(durak.crop((left, 131, left + 21, 143))).mean for left in (118, 245)]
    assert sum(red > 190 and green > 150 and blue < 110 for red, green, blue in fringes) == epaulettes
    assert read(durak.crop((0, 160, 384, 202)), ["Anna", "Oleg"]) == "Anna"


@pytest.mark.parametrize("count", [1, 9, 30])
def test_each_of_the_duraks_last_cards_shows(count):
    def left_with(cards):
        return replace(with_anna(role=Role.DURAK, last_cards=tuple(map(Card, cards))), table=())

    held = list(range(count))
    for index in held:
        assert changed_area(left_with(held), left_with([*held[:index], 51, *held[index + 1 :]]))


def partners(players, **changes):
    return tuple(replace(ANNA, name=name, side=seat % 2, **changes) for seat, name in enumerate(NAMES[:players]))


@pytest.mark.parametrize("role", Role)
@pytest.mark.parametrize("players", [4, 6])
def test_without_colour_one_side_wears_a_circle_and_the_other_a_square(players, role):
    spec = replace(BOARD, seats=partners(players, role=role, cards=0))
    for seat, box in enumerate(drawing.seat_boxes(players)):
        mark = white_ink(seen(spec, box).crop((8, 12, 63, 68)))
        assert abs(mark.width - mark.height) <= 1 and mark.width > 36
        assert bool(mark.getpixel((2, 2))) == seat % 2


def test_a_mark_shows_its_count():
    for cards in (1, 6, 28):
        spec = replace(BOARD, seats=partners(4, cards=cards))
        circle, square = (seen(spec, box).crop((19, 28, 54, 53)) for box in drawing.seat_boxes(4)[:2])
        assert read(circle, range(100)) == read(ImageChops.invert(square), range(100)) == cards


def test_a_seat_that_is_out_names_the_partner_who_plays_its_turn():
    for partner in (2, 4):
        out, *others = partners(6)
        spec = replace(BOARD, seats=(replace(out, role=Role.OUT, cards=0, played_by=partner), *others))
        assert read(seen(spec, drawing.seat_boxes(6)[0]).crop((85, 42, 188, 68)), NAMES) == NAMES[partner]


@pytest.mark.parametrize("players", [4, 6])
def test_the_whole_losing_side_is_shown(players):
    seats = tuple(replace(seat, role=Role.DURAK if seat.side else Role.OUT) for seat in partners(players))
    table, width = seen(replace(FINISHED, seats=seats), drawing.TABLE), 2 * drawing.TABLE.width // players
    names = [table.crop((left, 160, left + width, 202)) for left in range(0, table.width, width)]
    assert [read(name, NAMES) for name in names] == NAMES[1:players:2]


def test_the_engine_says_who_is_with_whom_and_who_plays_for_whom():
    game = partner_game("pppp", "6s", "7s", "9c 10c", "Ac Ad")
    tap(game, "0 attack 6s", "1 beat 6s 7s")
    game.run(1)
    told = GameText(Snapshot(game.table).view(None), words_in("en"))
    assert [(seat.side, seat.played_by) for seat in picture_of(told).seats] == [(0, None), (1, 3), (0, None), (1, None)]
    # The board still shows the last bout, which that seat defended itself.
    defender = picture_of_the_bout(told).seats[1]
    assert (defender.label, defender.played_by) == ("all beaten", None)


def test_without_a_durak_nobody_wears_epaulettes():
    assert not changed_area(BOARD, with_anna(epaulettes=2))


def test_a_partner_does_not_share_the_epaulettes():
    first, *others = (replace(seat, role=Role.OUT if seat.side else Role.DURAK) for seat in partners(4))
    plain, given = (replace(FINISHED, seats=(replace(first, epaulettes=count), *others)) for count in (0, 2))
    assert changed_area(plain, given)[2] <= drawing.TABLE.left + drawing.TABLE.width // 2 + 1


@pytest.mark.parametrize(
    "other",
    [
        with_anna(label="waits"),
        with_anna(acting=True),
        with_anna(computer=True),
        *(with_anna(role=role) for role in Role if role is not ANNA.role),
        replace(BOARD, table=(FULL_TABLE[0], (FULL_TABLE[1][0], None))),
        replace(BOARD, trump_card=Card.parse("8c")),
        replace(BOARD, ranks=RUSSIAN),
    ],
)
def test_every_part_of_a_spec_shows(other):
    assert changed_area(BOARD, other)


def test_the_lowest_card_shows_as_an_answer():
    attack = FULL_TABLE[0][0]
    assert changed_area(replace(BOARD, table=((attack, None),)), replace(BOARD, table=((attack, Card(0)),)))


def test_seats_run_clockwise():
    board = replace(BOARD, seats=(ANNA,) * 4)
    corners = []
    for seat in range(4):
        seats = tuple(OLEG if other == seat else ANNA for other in range(4))
        left, top, right, bottom = changed_area(board, replace(board, seats=seats))
        corners.append((left + right > drawing.WIDTH, top + bottom > drawing.HEIGHT))
    assert corners == [(False, False), (True, False), (True, True), (False, True)]


def test_the_cloth_is_flat_wherever_a_card_may_lie():
    cloth = seen(replace(BOARD, table=()), drawing.TABLE)
    flat = Image.new("RGB", cloth.size, sprites.CLOTH)
    assert max(most for _, most in ImageChops.difference(cloth, flat).getextrema()) <= 6


@pytest.mark.parametrize("players", range(2, 7))
def test_the_busiest_board_is_a_jpeg_under_60_kb(players):
    seat = SeatSpec("Александра Константинопольская", 30, Role.DEFENDER, "отбивается", True, True)
    spec = replace(BOARD, seats=(seat,) * players, table=FULL_TABLE, ranks=RUSSIAN)
    assert (seen(spec).format, seen(spec).size) == ("JPEG", (drawing.WIDTH, drawing.HEIGHT))
    assert len(drawing.draw(spec)) < 60_000


def test_a_picture_leaves_no_trace_in_the_next():
    first = drawing.draw(BOARD)
    drawing.draw(replace(with_anna(role=Role.DURAK, epaulettes=2), stock=0, ranks=RUSSIAN))
    assert drawing.draw(BOARD) == first


def test_tiles_make_the_same_file_as_encoding_the_whole():
    random = Random(1)
    whole, part = (Image.frombytes("RGB", (w, h), random.randbytes(w * h * 3)) for w, h in ((320, 96), (128, 48)))
    put_together = tiles.Backdrop(whole).jpeg_with([(tiles.encode(part), 64, 32)])
    whole.paste(part, (64, 32))
    file = BytesIO()
    whole.save(file, "JPEG", qtables=Image.open(BytesIO(put_together)).quantization, restart_marker_blocks=4)
    assert put_together == file.getvalue()
