from dataclasses import replace
from random import Random

import pytest

from bot.model.play import talk, throwing, turns
from bot.model.play.recorded_game import RecordedGame
from bot.model.snapshot import Snapshot
from engine.cards import card_set, cards_in
from engine.deal import Deal
from engine.moves import Action
from tests.model.tables import TIMING, change_seat, game_of, move


def random_game(random):
    """The table before each move."""
    table = game_of(random.randint(2, 4))
    table = replace(table, game=RecordedGame.begin(Deal.shuffled(table.options.rules, len(table.seats), random)))
    while not table.position.result and len(table.game.moves) < 60:
        yield table
        seat = random.choice(throwing.waiting_for(table))
        table = turns.act(table, random.choice(throwing.view_of(table, seat).moves), TIMING, 0)


def redealt(table, seat, random):
    """The same table, with the cards that `seat` has not seen shuffled among their places."""
    game = table.position
    hidden = [0 if index == seat else hand & ~game.round.exposed for index, hand in enumerate(game.hands)]
    cards = [*cards_in(sum(hidden)), *game.round.stock[:-1]]
    random.shuffle(cards)
    hands = tuple(
        hand - unseen + card_set(cards.pop() for _ in range(unseen.bit_count()))
        for hand, unseen in zip(game.hands, hidden, strict=True)
    )
    recorded = replace(table.game, hands=("unknown",), stock="unknown", salt="unknown")
    stock = (*cards, *game.round.stock[-1:])
    twin = game._replace(hands=hands, round=game.round._replace(stock=stock))
    vars(recorded).update(position=twin, held_open=twin)
    return replace(table, game=recorded)


@pytest.mark.parametrize("seed", range(10))
def test_a_view_does_not_depend_on_how_hidden_cards_are_dealt(seed):
    random, others_noticed = Random(seed), False
    for table in random_game(random):
        for user in (None, 99, *table.users):
            seat = table.index_of(user) if user else None
            twin = redealt(table, seat, random)
            assert Snapshot(twin).view(user) == Snapshot(table).view(user)
            others_noticed |= Snapshot(twin).view(1) != Snapshot(table).view(1)
    assert others_noticed


def test_a_view_does_not_tell_who_is_asked_to_throw_in():
    def views(first, third):
        table = move(game_of(4, hands=(first, "7s 8s Qd", third, "9s 10s Ad")), "0 attack 6s", "1 beat 6s 7s")
        table = replace(table, id="")
        asked = throwing.waiting_for(table)
        for seat in asked:
            table = change_seat(table, seat, reminded_after=20, needed_reminder=True)
        return asked, [replace(Snapshot(table).view(user), seal="") for user in (None, 2, 4)]

    asked, seen = views("6s 6c Kd", "9c 10c Jd")
    other_asked, other_seen = views("6s 9c Kd", "6c 10c Jd")
    assert (asked, other_asked) == ([0], [2])
    assert seen == other_seen


def test_time_outs_and_choices_are_seen_by_their_player_alone():
    table = game_of(3)
    before = Snapshot(table)
    table = change_seat(table, 2, timeouts=2, missed=Action.DONE, passed_over_in=(1,))
    table = table.with_display(3, picked=5, ticked=(5,))
    assert [user for user in (None, 1, 2, 3) if Snapshot(table).view(user) != before.view(user)] == [3]


def test_a_stranger_sees_what_the_group_does():
    snapshot = Snapshot(game_of(2))
    assert snapshot.view(99) == replace(snapshot.view(None), for_a_group=False)
    assert snapshot.view(99).game.hand == ()


def test_talk_is_for_the_players_alone():
    snapshot = Snapshot(talk.say(game_of(2), 0, "hello", 0))
    assert [user for user in (None, 99, 1, 2) if snapshot.view(user).talk] == [1, 2]
