"""Sides in a lobby with partners."""

from collections import Counter
from random import Random

import pytest

from bot.model.lobby import dealing, seat_plan, seating, sides
from bot.model.options import Options
from bot.model.refusal import Refusal
from bot.model.seat import LEVELS, Player
from engine.players import Level
from tests.model.tables import deal, lobby_of, refusal, sit, users, with_computers


def partners(*users, word="on", **chosen):
    lobby = seating.set_options(lobby_of(*users), Options().changed("teams", word), 0)
    for side, name in enumerate(("first", "second")):
        for user in chosen.get(name, ()):
            lobby = sides.choose(lobby, user, side, 0)
    return lobby


def shown(lobby):
    """Those of each side, and those left to the draw. A computer is its level."""
    lineup = lobby.lineup
    return [[lineup.seats[at].user or lineup.seats[at].player.level for at in lineup.on(side)] for side in (0, 1, None)]


def test_once_a_side_is_full_the_rest_are_on_the_other():
    assert shown(partners(1, 2, 3, 4, first=[1])) == [[1], [], [2, 3, 4]]
    assert shown(partners(1, 2, 3, 4, first=[1, 4])) == [[1, 4], [2, 3], []]


def test_nobody_takes_a_place_that_another_person_has_chosen():
    lobby = partners(1, 2, 3, 4, first=[1, 2], second=[3, 4])
    assert refusal(sides.choose, lobby, 3, 0, 0) == "side-full"
    assert shown(sides.choose(sides.choose(lobby, 2, None, 0), 3, 0, 0)) == [[1, 3], [2, 4], []]


def test_a_fifth_makes_it_three_a_side_until_one_leaves():
    lobby = sides.choose(sit(partners(1, 2, 3, 4, first=[1, 2]), 5), 5, 0, 0)
    assert (lobby.shown_options.a_side, shown(lobby)) == (3, [[1, 2, 5], [3, 4], []])
    lobby = seating.remove(lobby, 4, 0)
    assert (lobby.shown_options.a_side, shown(lobby)) == (2, [[1, 2], [3, 5], []])


def test_a_computer_joins_whoever_adds_it_and_gives_way_to_people():
    lobby = sides.add_computer(partners(1, 2, first=[1]), Level.STRONG, 1, 0)
    assert shown(lobby) == [[1, "strong"], [2], []]
    assert shown(sides.choose(lobby, 2, 0, 0)) == [[1, 2], ["strong"], []]
    assert shown(sit(sides.add_computer(lobby, Level.EASY, 2, 0), 3)) == [[1, "strong"], [2, 3], []]


def test_a_side_cannot_choose_its_opponents_computer():
    lobby = partners(1, 2, 3, first=[1, 2])
    assert refusal(sides.add_computer, lobby, Level.EASY, 1, 0) == "their-computer"
    lobby = sides.add_computer(lobby, Level.STRONG, 3, 0)
    assert refusal(sides.remove_computer, lobby, Level.STRONG, 1, 1, 0) == "their-computer"
    assert shown(sides.remove_computer(lobby, Level.STRONG, 1, 3, 0)) == [[1, 2], [3], []]
    assert shown(sides.add_computer(partners(1, 2, first=[1, 2]), Level.EASY, 1, 0)) == [[1, 2], ["easy"], []]


@pytest.mark.parametrize(("own", "theirs"), [(Level.EASY, Level.NORMAL), (Level.STRONG, Level.STRONG)])
def test_a_computer_that_nobody_chose_is_no_weaker_than_the_others(own, theirs):
    lobby = sides.add_computer(partners(1, 2, first=[1], second=[2]), own, 1, 0)
    assert lobby.lineup.dealt_in(whole_table=True)[-1].player.level is theirs


@pytest.mark.parametrize(
    ("people", "rules", "why"),
    [(7, {"teams": "on"}, "teams-too-many"), (5, {"teams": "on", "deck": "24"}, "deck-too-small")],
)
def test_partners_are_refused_rather_than_cost_anyone_a_seat(people, rules, why):
    lobby = seating.set_options(lobby_of(*range(1, people + 1)), Options().changed("deck", rules.get("deck", "36")), 0)
    assert refusal(seating.set_options, lobby, Options().with_changes(rules), 0) == why


def test_two_pairs_send_away_computers_and_never_people():
    lobby = with_computers(partners(1, 2, word="threes"), *[Level.EASY] * 4)
    assert users(seating.for_two_pairs(lobby, 0)) == [1, 2, None, None]
    assert refusal(seating.for_two_pairs, partners(1, 2, 3, 4, 5), 0) == "teams-too-many-for-pairs"


@pytest.mark.random_seats
def test_the_draw_can_give_anyone_any_partner_also_after_a_game_together():
    lobby = partners(1, 2, 3, 4)
    tables = (seat_plan.plan(list(lobby.seats), lobby.options, [lobby.seats])[0] for _ in range(100))
    orders = ([seat.user for seat in table] for table in tables)
    assert {order[order.index(1) - 2] for order in orders} == {2, 3, 4}


@pytest.mark.parametrize(("losers", "leader"), [((4, 2), 0), ((2, 4), 2), ((9, 2), 2)])
def test_the_winner_after_the_durak_leads_or_after_their_partner_if_they_have_gone(losers, leader):
    for _ in range(10):  # The lowest trump could give the same seat by chance.
        assert deal(partners(1, 2, 3, 4), *map(Player, losers)).position.to_act == leader


def any_step(lobby, random):
    user, level = random.randint(1, 8), random.choice(LEVELS)
    key, words = random.choice([("teams", ["on", "threes", "off"]), ("deck", ["24", "36", "36"])])
    steps = [lambda: sit(lobby, user)] * 2
    if lobby.is_seated(user):
        steps = [
            lambda: seating.remove(lobby, user, 0),
            lambda: seating.call_again(lobby, user),
            lambda: sides.add_computer(lobby, level, user, 0),
            lambda: sides.remove_computer(lobby, level, 1, user, 0),
            lambda: seating.set_options(lobby, lobby.options.changed(key, random.choice(words)), 0),
            *[lambda: sides.choose(lobby, user, random.choice([0, 1, None]), 0)] * (4 if lobby.lineup else 0),
        ]
    try:
        after = random.choice(steps)()
    except Refusal:
        return lobby
    assert set(users(lobby)) - set(users(after)) <= {user, None}
    return after


@pytest.mark.random_seats
def test_whatever_people_do_a_lobby_deals_the_sides_that_it_shows():
    random, sizes = Random(23), Counter()
    for _ in range(30):
        lobby = partners(1)
        for _ in range(40):
            lobby = any_step(lobby, random)
            if not (lineup := lobby.lineup):
                continue
            whole_table = random.random() < 0.5
            [seats] = seat_plan.plan(lineup.dealt_in(whole_table=whole_table), lobby.options, [])
            game = dealing.deal(lobby, seats, [], series="", now=0, date=0)
            dealt = {seat.player.identity: game.options.rules.side_of(at) for at, seat in enumerate(game.seats)}
            assert len(dealt) == 2 * game.options.a_side
            assert all(seat.side in (None, dealt[seat.player.identity]) for seat in lineup.present)
            assert (len(dealt) == len(lineup.present)) == (not lineup.missing if whole_table else lineup.can_be_dealt)
            sizes[len(dealt)] += 1
    assert min(sizes[4], sizes[6]) > 100
