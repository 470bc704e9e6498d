"""The order of a count, its shared places, and its excerpts."""

import re
from random import Random

import pytest

from bot.chat.screens.content import BotInfo
from bot.chat.screens.counts import duraks
from bot.i18n import LANGUAGES, words_in
from bot.model.commands import ShowCount
from bot.model.menus import CountPage
from bot.model.options import Timing
from bot.model.people import NAME_LENGTH, TITLE_LENGTH
from bot.model.results.periods import Month
from bot.model.results.ranking import crowned, excerpt, lines, month_titles, ranked
from bot.model.results.stats import ONE_LOSS, Count, DurakCount
from bot.model.seat import Player
from bot.model.venue_id import GroupVenue
from bot.service.people.history import CLUBS_LISTED
from bot.wording.count_lines import count_lines


def at_tables_of(seats, name, durak, games, epaulettes=0):
    return Count(Player(int.from_bytes(name.encode()), name), durak, games, games * ONE_LOSS // seats, epaulettes)


def places(counts):
    return {count.player.user: line.place for line in lines(ranked(counts)) for count in line.counts}


def worded(counts):
    return count_lines(counts, words_in("en"))


@pytest.mark.parametrize(
    ("worse", "better"),
    [((4, 2, 2), (4, 3, 12)), ((6, 3, 6), (2, 4, 6)), ((4, 2, 6), (6, 1, 1)), ((4, 0, 1), (4, 0, 9))],
)
def test_the_order_allows_for_table_size_and_for_few_games(worse, better):
    counts = [at_tables_of(better[0], "Anna", *better[1:]), at_tables_of(worse[0], "Boris", *worse[1:])]
    assert ranked(counts) == counts[::-1]


def test_one_unlucky_game_crowns_nobody_and_a_tie_crowns_both():
    assert crowned([at_tables_of(6, "Anna", 1, 1)]) == []
    assert crowned([at_tables_of(2, "Anna", 2, 4), at_tables_of(2, "Boris", 2, 4)]) == []
    assert len(crowned([at_tables_of(4, "Anna", 2, 4), at_tables_of(4, "Boris", 2, 4)])) == 2


def test_equal_figures_share_a_line_whatever_tables_they_sat_at():
    evening = [at_tables_of(3 + n % 2, name, 0, 2) for n, name in enumerate("ABCDEFGHIJ")]
    evening += [at_tables_of(4, "K", 2, 2), at_tables_of(3, "L", 1, 2, epaulettes=2), at_tables_of(4, "M", 1, 2)]
    whole = lines(ranked(evening))

    assert [line.place for line in whole] == [1, 2, 4]
    assert worded(excerpt(whole, range(3), [], room=15)) == [
        "K: 2 of 2 · 100%",
        "L 🎖2, M: 1 of 2 · 50%",
        "A, B, C, D, E, F, G, H, I, J: 0 of 2 · 0%",
    ]
    assert worded(excerpt(whole, range(3), [evening[9].player], room=6))[1:] == [
        "2. L 🎖2, M: 1 of 2 · 50%",
        "4. J, A, B and 7 more: 0 of 2 · 0%",
    ]
    assert worded(excerpt(whole, [0], [evening[9].player], room=6)) == [
        "1. K: 2 of 2 · 100%",
        "…",
        "4. J and 9 more: 0 of 2 · 0%",
    ]


def test_no_name_changes_a_place_and_an_excerpt_keeps_its_players_and_their_places():
    random = Random(1)
    for _ in range(200):
        figures = [(random.randint(2, 6), random.randint(0, 2), random.randint(2, 4)) for _ in range(30)]
        counts, renamed = (
            [
                Count(Player(user, str(random.random())), durak, games, games * ONE_LOSS // seats)
                for user, (seats, durak, games) in enumerate(figures, 1)
            ]
            for _ in range(2)
        )
        place = places(counts)
        assert place == places(renamed)
        assert all(rank == 1 + sum(other < rank for other in place.values()) for rank in place.values())

        players = [count.player for count in random.sample(counts, 4)]
        part = excerpt(lines(ranked(counts)), range(3), players, room=10)
        assert set(players) <= {count.player for count in part} and len(part) <= 10
        for line in lines(part):
            first = line.counts[0]
            assert line.place == place[first.player.user]
            assert line.size == sum((each.durak, each.games) == (first.durak, first.games) for each in counts)


@pytest.mark.parametrize("clubs", [1, CLUBS_LISTED])
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_fullest_page_of_a_count_fits_a_message(clubs, language):
    people = [Count(Player(user, "N" * NAME_LENGTH), 1000 + user // 50, 9999, 0, 999) for user in range(1, 1500)]
    listed = [DurakCount(str(-n), GroupVenue(-n), "T" * TITLE_LENGTH, ranked(people)) for n in range(1, clubs + 1)]
    page = CountPage(listed, ShowCount("tonight", 0, "-"), people[0].player)
    html = duraks(page, words_in(language), BotInfo("bot", Timing(60)), in_group=False).html
    assert len(re.sub("<.*?>", "", html).encode("utf-16-le")) // 2 <= 4096


@pytest.mark.parametrize(
    ("figures", "duraks", "best"),
    [
        ({"A": (3, 4), "B": (0, 4), "C": (0, 2), "D": (1, 4)}, "A", "B"),
        ({"A": (2, 4), "B": (2, 4), "C": (0, 4), "D": (0, 4)}, "AB", "CD"),
        ({"A": (1, 2), "B": (0, 2), "C": (0, 1)}, "", "B"),
        ({"A": (1, 1), "B": (0, 1)}, "", ""),
        ({"A": (2, 2)} | dict.fromkeys("BCDE", (0, 2)), "A", ""),
        ({}, "", ""),
    ],
)
def test_a_months_titles_go_only_to_those_who_stood_out(figures, duraks, best):
    titles = month_titles(Month(2026, 12), ranked(at_tables_of(4, name, *each) for name, each in figures.items()))
    assert ["".join(player.name for player in held) for held in (titles.duraks, titles.best)] == [duraks, best]
