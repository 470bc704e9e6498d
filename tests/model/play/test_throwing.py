"""Throwing in gives nothing away, and leaves the rules as they are. TWIN_DEALS=1000 tries more deals."""

import contextlib
import os
from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from bot.chat.outbound import outcomes, planner
from bot.chat.outbound.budget import Budget
from bot.chat.outbound.planner import Bottom, Post, Step
from bot.chat.outbound.state import Posted, Screen
from bot.chat.screens.content import BotInfo
from bot.chat.screens.projection import wanted
from bot.i18n import words_in
from bot.live.state import countdown, state
from bot.model.play import absence, throwing, turns
from bot.model.refusal import Refusal
from bot.model.seat import Presence
from bot.model.snapshot import Snapshot
from bot.model.stage import Stage
from bot.storage.database.documents import TABLE
from engine.cards import CARDS, Card, cards_in, parse_cards
from engine.deal import Deal
from engine.moves import Action, IllegalMove, Move
from engine.rules import CHOICES, Rules
from engine.state import Phase
from tests.model.tables import refusal
from tests.support.partners import tap
from tests.support.simulation import GROUP, TIMING, Simulation, seats

DEALS = int(os.environ.get("TWIN_DEALS", "60"))
BOT = BotInfo("bot", TIMING)


class Chat:
    """What the sender would do in one chat, with every call succeeding at once."""

    def __init__(self, game, id_):
        self.game, self.id, self.screen, self.calls = game, id_, Screen(game.table.id), []
        self.budget, self.wakes_at = Budget(20 if id_ == GROUP else 60, -100), None

    def show(self, snapshot):
        self.screen.want(wanted(snapshot, self.id, BOT), self.game.now)
        self.send()

    def send(self):
        now = self.game.now
        while steps := planner.chat_steps([self.screen], [], Bottom(), now)[self.screen]:
            step = planner.next_step(steps, now, self.budget.waits(now))
            if not isinstance(step, Step):
                if self.wakes_at != (wakes_at := round(now + step, 5)):
                    self.wakes_at = wakes_at
                    self.game.later(step + 1e-6, self.send)
                return
            self.calls.append((now, step.call))
            self.budget.spend(now)
            posted = Posted(len(self.calls)) if isinstance(step.call, Post) else None
            outcomes.succeeded(*step.target, step.call, posted, now)


class Page:
    """The states that a live table would be sent."""

    def __init__(self, game, user):
        self.game, self.id, self.calls = game, user, []

    def show(self, snapshot):
        view = snapshot.view(self.id)
        frame = state(view, words_in("en"), TIMING, "durak_bot"), countdown(view, TIMING)
        if not self.calls or self.calls[-1][1] != frame:
            self.calls.append((self.game.now, frame))


class Played(Simulation):
    """Each seat's taps and thoughts follow from the seed, the turn and what it sees, leaving out the `secret` cards."""

    def __init__(self, deal, kinds, seed, pace, passing, holder=None, secret=()):
        super().__init__(deal, seats(kinds), pace=pace, passing=passing)
        self.seed, self.holder, self.secret, self.turn = seed, holder, set(secret), 0
        others = [id_ for id_ in (GROUP, *sorted(self.table.users)) if secret and id_ - 1 != holder]
        self.readers = [kind(self, id_) for id_ in others for kind in (Chat, Page)]
        self.shown_at = float("inf")
        """When the secret card left the holder's hand, or the game ended."""
        self.met = set()
        """What happened, and when, while the secret card was the holder's only match."""

    def changed(self):
        table, snapshot = self.table, Snapshot(self.table)
        for reader in self.readers:
            reader.show(snapshot)
        if self.secret:
            self.watch_the_holder()
        if table.stage.open and table.turn != self.turn:
            self.turn = table.turn
            for index, seat in enumerate(table.seats):
                random = Random(f"{self.seed} {table.turn} {index}")
                for _ in range(2 * seat.player.is_person):
                    hesitates = self.collecting_throw_ins and random.random() < 0.5
                    seconds = random.uniform(0.1, random.choice([15, 500]) if hesitates else 5)
                    self.later(seconds, partial(self.tap, index, table.turn, random))

    def watch_the_holder(self):
        table = self.table
        if not table.stage.open or self.secret.isdisjoint(cards_in(table.position.hands[self.holder])):
            self.shown_at = min(self.shown_at, self.now)
        elif self.collecting_throw_ins and self.holder in throwing.may_answer(table):
            game, seat = table.position, table.seats[self.holder]
            if (held := throwing.matches(game, self.holder)) and self.secret.issuperset(held):
                facts = {
                    "person" if seat.user else "computer": True,
                    "lead" if self.holder == game.bout.attacker else "other thrower": True,
                    "transfer": game.bout.attacker != game.round.opener,
                    "stand-in at the table": any(each.presence.stand_in for each in table.seats),
                    "for a partner": bool(throwing.view_of(table, None).playing_for),
                    "Wait": seat.answer.waits,
                    "reminder": seat.reminded_after is not None,
                }
                options = [(key, getattr(game.round.rules, key)) for key in CHOICES]
                self.met |= {(self.now, fact) for fact in [*filter(facts.get, facts), game.phase, *options]}

    def choose(self, moves, random):
        moves = [move for move in moves if self.secret.isdisjoint(move.played)] or moves
        eager = [move for move in moves if move.cards] if random.random() < 0.75 else []
        return random.choice(eager or moves)

    def computer(self, view):
        random = Random(f"{self.seed} {self.table.turn} {view.seat}")
        seconds = random.choice([0, 1.4])
        return self.choose(view.moves, random), seconds

    def tap(self, seat, turn, random):
        table = self.table
        if not table.stage.open or table.turn != turn or table.seats[seat].presence is Presence.LEFT:
            return
        self.change(lambda table: absence.note_sign_of_life(table, seat, self.timing, self.now))
        if not turns.answers_instead(table, seat):
            if not self.collecting_throw_ins and seat == table.position.to_act:
                self.act(self.choose(table.position.legal_moves(), random))
        elif self.collecting_throw_ins or random.random() < 0.3:
            with contextlib.suppress(Refusal, IllegalMove):
                self.answer(seat, random)

    def answer(self, seat, random):
        """They try any card of a rank that is on the table, whatever they have said before."""
        game, answer, luck = self.table.position, self.table.seats[seat].answer, random.random()
        cards = [card for card in cards_in(game.hands[seat] & game.bout.ranks) if card not in self.secret]
        if answer.given and luck < 0.3:
            self.change(lambda table: throwing.take_back(table, seat, CARDS[answer.cards[0]] if answer.cards else None))
        elif luck < 0.25:
            self.change(lambda table: throwing.wait(table, seat))
        elif cards and luck < 0.7:
            self.act(Move(seat, Action.ATTACK, (random.choice(cards),)))
        else:
            self.act(Move(seat, Action.DONE))


def any_table(random):
    rules = Rules(**{key: random.choice(values) for key, values in CHOICES.items()})
    kinds = ["p", "p", *random.choices("ppsc", k=random.choice(rules.table_sizes) - 2)]
    random.shuffle(kinds)
    return Deal.shuffled(rules, len(kinds), random), "".join(kinds), random.choice([30, 60, 60, 300])


def twins(seed):
    """Two games in which one seat's last card differs. The other card of the two is among the discards."""
    random = Random(seed)
    deal, kinds, pace = any_table(random)
    hidden = [seat for seat, hand in enumerate(deal.hands) if deal.trump not in hand[-2:]]
    holder = random.choice([seat for seat in hidden if kinds[seat] != "p"] * 2 + hidden)
    *shared, one, other = deal.hands[holder]
    stock = deal.stock[-random.randint(1, 8) :]
    for card in (one, other):
        hands = (*deal.hands[:holder], (*shared, card), *deal.hands[holder + 1 :])
        yield Played(replace(deal, hands=hands, stock=stock), kinds, seed, pace, "secret", holder, (one, other))


@pytest.mark.timeout(4 * DEALS)
@pytest.mark.slow
def test_no_other_chat_or_page_can_tell_which_card_a_thrower_holds(monkeypatch):
    monkeypatch.setattr(Deal, "seal", lambda *_: "0" * 16)  # It is salted, and tells any two games apart.
    covered = Counter()
    for seed in range(DEALS):
        games = one, other = list(twins(seed))
        while (shown_at := min(one.shown_at, other.shown_at)) > one.now and one.now < 1500:
            for game in games:
                game.run(5)
        for pair in zip(one.readers, other.readers, strict=True):
            first, second = ([(round(at, 4), c) for at, c in each.calls if at < shown_at - 1e-4] for each in pair)
            assert first == second, f"seed {seed}, {type(pair[0]).__name__} {pair[0].id}"
            covered["calls"] += len(first)
        covered.update(fact for at, fact in one.met ^ other.met if at < shown_at)

    print(dict(covered))
    options = {(key, value) for key, values in CHOICES.items() for value in values}
    seated = {"person", "computer", "lead", "other thrower", "stand-in at the table", "for a partner"}
    assert seated | options | {"Wait", "reminder", "transfer", Phase.THROW_IN, Phase.TAKING} <= set(covered)


class Restarted(Played):
    def change(self, steps):
        super().change(steps)
        if self.table.version % 7 == 0:
            stored = TABLE.load(TABLE.dump(self.table))
            assert (stored, stored.game.position) == (self.table, self.table.game.position)
            assert not stored.stage.open or stored.position == self.table.position
            self.table = stored


def test_every_game_ends_in_a_legal_record_and_restarts_change_nothing():
    for seed in range(DEALS // 6):
        deal, kinds, pace = any_table(Random(seed))
        plain, restarted = (kind(deal, kinds, seed, pace, ("secret", "open")[seed % 2]) for kind in (Played, Restarted))
        plain.run()
        restarted.run()

        assert plain.table.stage is Stage.FINISHED
        assert plain.table.game.record.game.result == plain.table.game.position.result
        assert (restarted.moves, restarted.now) == (plain.moves, plain.now)


def test_a_bout_held_open_agrees_with_the_rules():
    for seed in range(DEALS):
        random = Random(seed)
        game = any_table(random)[0].start()
        while game.result is None:
            move = random.choice(game.legal_moves())
            held, game = game.hold_open(move), game.apply(move)
            if game.phase in (Phase.THROW_IN, Phase.TAKING) and move.action is not Action.DONE:
                assert held._replace(to_act=game.to_act) == game
            elif held:
                assert game.round.number == held.round.number + 1
                assert not any(throwing.matches(held, seat) for seat in held.throwers)
                assert held.apply(Move(held.to_act, Action.DONE))[:5] == game[:5]


def at_a_table(*hands, kinds=None, passing=None, **rules):
    """Seat 0 leads, and hearts are trumps."""
    deal = Deal(Rules(**rules), tuple(map(parse_cards, hands)), (), Card.parse("9h"), 0)
    return Simulation(deal, seats(kinds or "p" * len(hands)), passing=passing)


def wait_of(game):
    began = game.now
    while game.collecting_throw_ins:
        game.run(0.01)
    return game.now - began


def test_answers_come_in_any_order_and_are_played_in_the_order_of_the_rules():
    game = at_a_table("7s 7h Kc", "8s 8d Ac Ad", "7d Qc", "7c Jc")
    tap(game, "0 attack 7s", "1 beat 7s 8s")
    assert throwing.waiting_for(game.table) == [0, 2, 3]
    tap(game, "3 attack 7c", "2 attack 7d")
    assert len(game.moves) == 2
    tap(game, "0 done")

    assert game.moves[2:] == ["0 done", "2 attack 7d"]


def test_a_card_lined_up_is_seen_by_nobody_else_and_can_be_taken_back():
    game = at_a_table("7s Kc", "8s 8d Ac", "7d 7c Qc")
    tap(game, "0 attack 7s")
    before = [Snapshot(game.table).view(user) for user in (None, 1, 2)]
    tap(game, "2 attack 7d", "2 attack 7c")
    assert [Snapshot(game.table).view(user) for user in (None, 1, 2)] == before
    game.change(lambda table: throwing.take_back(table, 2, Card.parse("7d")))
    tap(game, "1 beat 7s 8s", "0 done")

    assert game.moves[-1] == "2 attack 7c"


@pytest.mark.parametrize(("defence", "asked"), [("1 beat 7d 8d", [0]), ("1 take", [0, 2])])
def test_done_said_ahead_holds_for_the_bout_unless_the_defender_takes(defence, asked):
    game = at_a_table("7s 7d Kc", "8s 8d Ac Ad", "7c Qc")
    tap(game, "0 attack 7s", "2 done", "1 beat 7s 8s", "0 attack 7d", defence)

    assert throwing.waiting_for(game.table) == asked


def test_done_said_ahead_lapses_when_its_thrower_plays_a_card():
    game = at_a_table("7s 7d 7c Kc", "8s 8d Ac Ad")
    tap(game, "0 attack 7s", "0 done", "0 attack 7d", "1 beat 7s 8s", "1 beat 7d 8d")

    assert throwing.waiting_for(game.table) == [0]


@pytest.mark.parametrize(("kind", "seconds"), [("c", 1.5), ("s", 1)])
def test_computers_and_stand_ins_take_as_long_with_a_match_as_without(kind, seconds):
    for third in ("7d Qc", "6d Qc"):
        game = at_a_table("7s Kc", "8s Ac Ad", third, kinds="pp" + kind)
        game.computer = lambda view: (view.moves[0], 1.4)
        tap(game, "0 attack 7s", "1 beat 7s 8s", "0 done")

        assert wait_of(game) == pytest.approx(seconds, abs=0.02)


def test_a_computer_that_must_think_again_during_a_take_takes_no_longer_for_its_match():
    games = [at_a_table("7s 7c Kc", "8s Ac Ad As", third, kinds="ppc") for third in ("7d Qc", "6d Qc")]
    for game in games:
        game.computer = lambda view: (Move(2, Action.DONE), 1.4)
        tap(game, "0 attack 7s", "1 take")
        game.run(1.3)
        tap(game, "0 attack 7c", "0 done")

    assert wait_of(games[0]) == wait_of(games[1])


@pytest.mark.parametrize(
    ("hands", "kinds"), [(("7s Kc", "8s", "Qc"), "ppp"), (("7s", "8s Ac"), "pp"), (("7s Kc", "8s Ac"), "cp")]
)
def test_there_is_no_wait_at_the_limit_with_no_cards_left_or_alone_against_computers(hands, kinds):
    game = at_a_table(*hands, kinds=kinds)
    tap(game, "0 attack 7s", "1 beat 7s 8s")

    assert not game.collecting_throw_ins


@pytest.mark.parametrize("lead", ["7s 7c Kc", "7s 6c Kc"])
def test_where_done_is_final_it_binds_a_thrower_with_or_without_a_match(lead):
    game = at_a_table(lead, "8s Kd Ac Ad", "7d Qc", ask_again=False)
    tap(game, "0 attack 7s", "1 beat 7s 8s", "0 done", "2 attack 7d", "1 beat 7d Kd", "0 done")

    assert throwing.waiting_for(game.table) == [2]
    assert Snapshot(game.table).view(1).matches == ()
    assert refusal(tap, game, "0 attack Kc") == refusal(throwing.take_back, game.table, 0, None) == "done-is-final"
    assert refusal(throwing.wait, game.table, 0) == "too-late-to-wait"


def test_silence_binds_nobody_and_is_not_remarked_on_if_someone_ahead_throws_in():
    game = at_a_table("7s 7c Kc", "8s 9c Ac Ad", "7d Qc", ask_again=False)
    tap(game, "0 attack 7s", "1 beat 7s 8s")
    game.run(10)
    assert throwing.waiting_for(game.table) == [0]
    tap(game, "0 attack 7c", "1 beat 7c 9c")

    assert throwing.waiting_for(game.table) == [0, 2]
    assert game.table.seats[2].passed_over_in == ()
