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
from bot.model.play import throwing, turns
from bot.model.refusal import Refusal
from bot.model.snapshot import Snapshot
from bot.model.stage import Stage
from bot.storage.database.documents import TABLE
from engine.cards import CARDS, Card, cards_in, parse_cards
from engine.deal import Deal
from engine.moves import Action, IllegalMove, Move
from engine.rules import CHOICES, Rules
from engine.state import Phase
from tests.support.simulation import GROUP, TIMING, Simulation, seats

DEALS = int(os.environ.get("TWIN_DEALS", "60"))
ONCE_FAILED = (51, 395)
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


class Played(Simulation):
    """Each seat's taps and thoughts follow from the seed, the turn and what it sees, leaving out the `secret` cards."""

    def __init__(self, deal, kinds, seed, pace, holder=None, secret=()):
        super().__init__(deal, seats(kinds), seed=seed, pace=pace)
        self.seed, self.holder, self.secret, self.turn = seed, holder, set(secret), 0
        self.chats = [Chat(self, id_) for id_ in (GROUP, *sorted(self.table.users)) if secret and id_ - 1 != holder]
        self.told_at, self.askings = float("inf"), []
        """When the holder gave the card away, and the positions in which it was a match at an asking."""
        self.left_out = set()
        """The askings from which the rules left the holder out, for having said Done."""

    def changed(self):
        table, snapshot = self.table, Snapshot(self.table)
        for chat in self.chats:
            chat.show(snapshot)
        if self.secret:
            self.watch_the_holder()
        if table.stage.open and table.turn != self.turn:
            self.turn = table.turn
            for index, seat in enumerate(table.seats):
                random = Random(f"{self.seed} {table.turn} {index}")
                quick = index == self.holder and self.collecting_throw_ins and random.random() < 0.9
                if not seat.automatic and random.random() < 0.995:  # Else their time runs out.
                    self.later(random.uniform(0.1, 1.9 if quick else 5), partial(self.tap, index, table.turn, random))

    def watch_the_holder(self):
        table = self.table
        if (
            self.collecting_throw_ins
            and self.holder in table.position.bout.passed
            and not table.options.rules.ask_again
        ):
            self.left_out.add(round(table.since, 4))
        if self.secret.isdisjoint(cards_in((table if table.stage.open else table.game).position.hands[self.holder])):
            self.told_at = min(self.told_at, self.now)
        elif self.collecting_throw_ins and self.holder in throwing.may_answer(table) and self.holds_a_match():
            self.askings.append(
                (self.now, table.position.phase, table.position.bout.attacker != table.position.round.opener)
            )
            self.later(max(0, table.seats[self.holder].answer.wait_ends_at - self.now), self.see_hesitation)

    def holds_a_match(self):
        return not self.secret.isdisjoint(throwing.matches(self.table.position, self.holder))

    def see_hesitation(self):
        table, answer = self.table, self.table.seats[self.holder].answer
        late = self.collecting_throw_ins and self.now >= answer.wait_ends_at - 1e-9 and not answer.required
        if late and self.holder in throwing.waiting_for(table) and self.holds_a_match():
            self.told_at = min(self.told_at, self.now)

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
        if not table.stage.open or table.turn != turn:
            return
        if not turns.answers_instead(table, seat):
            if not self.collecting_throw_ins and seat == table.position.to_act:
                self.act(self.choose(table.position.legal_moves(), random))
        elif self.collecting_throw_ins or random.random() < 0.3:
            cards = [card for card in throwing.matches(table.position, seat) if card not in self.secret]
            answer = table.seats[seat].answer
            with contextlib.suppress(Refusal, IllegalMove):
                if answer.cards and not self.collecting_throw_ins:
                    self.change(lambda table: throwing.take_back(table, seat, CARDS[answer.cards[0]]))
                elif cards and random.random() < 0.6:
                    self.act(Move(seat, Action.ATTACK, (random.choice(cards),)))
                else:
                    self.act(Move(seat, Action.DONE))


def any_table(random):
    rules = Rules(**{key: random.choice(values) for key, values in CHOICES.items()})
    kinds = ["p", "p", *random.choices("ppsc", k=random.randint(0, rules.max_players - 2))]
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
        yield Played(replace(deal, hands=hands, stock=stock), kinds, seed, pace, holder, (one, other))


def compared_until(one, other):
    """Where Done is final, the rules themselves bar only the holder of a match from playing a later card."""
    return min(one.told_at, other.told_at, *(one.left_out ^ other.left_out))


@pytest.mark.timeout(4 * DEALS)
@pytest.mark.slow
def test_no_other_chat_can_tell_whether_a_thrower_holds_a_match(monkeypatch):
    monkeypatch.setattr(Deal, "seal", lambda *_: "0" * 16)  # It is salted, and tells any two games apart.
    covered = Counter()
    for seed in sorted({*range(DEALS), *ONCE_FAILED}):
        games = one, other = list(twins(seed))
        while (told_at := compared_until(one, other)) > one.now and one.table.stage.open and one.now < 900:
            for game in games:
                game.run(5)
        for chats in zip(one.chats, other.chats, strict=True):
            first, second = ([(round(at, 4), c) for at, c in chat.calls if at < told_at - 1e-4] for chat in chats)
            assert first == second, f"seed {seed}, chat {chats[0].id}"
            covered["calls"] += len(first)
        seat, rules = one.table.seats[one.holder], one.table.options.rules
        kind = "stand-in" if seat.presence.stand_in else "person" if seat.user else "computer"
        for at, phase, transferred in set(one.askings) ^ set(other.askings):
            if at < told_at:
                covered.update(
                    [kind, phase, "transfer" * transferred, *((key, getattr(rules, key)) for key in CHOICES)]
                )

    print(dict(covered))
    options = {(key, value) for key, values in CHOICES.items() for value in values}
    assert {"person", "computer", "stand-in", "transfer", Phase.THROW_IN, Phase.TAKING} | options <= set(covered)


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
        plain, restarted = Played(deal, kinds, seed, pace), Restarted(deal, kinds, seed, pace)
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


def at_a_table(*hands, kinds=None, pace=None, seed=0, **rules):
    """Seat 0 leads, and hearts are trumps."""
    deal = Deal(Rules(**rules), tuple(map(parse_cards, hands)), (), Card.parse("9h"), 0)
    return Simulation(deal, seats(kinds or "p" * len(hands)), pace=pace, seed=seed)


def tap(game, *moves):
    for move in moves:
        game.act(Move.parse(move))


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


@pytest.mark.parametrize(("defence", "asked"), [("1 beat 7d 8d", []), ("1 take", [2])])
def test_done_said_ahead_holds_for_the_bout_unless_the_defender_takes(defence, asked):
    game = at_a_table("7s 7d Kc", "8s 8d Ac Ad", "7c Qc")
    tap(game, "0 attack 7s", "2 done", "1 beat 7s 8s", "0 attack 7d", defence)

    assert throwing.waiting_for(game.table) == asked


def test_done_said_ahead_lapses_when_its_thrower_plays_a_card():
    game = at_a_table("7s 7d 7c Kc", "8s 8d Ac Ad")
    tap(game, "0 attack 7s", "0 done", "0 attack 7d", "1 beat 7s 8s", "1 beat 7d 8d")

    assert throwing.waiting_for(game.table) == [0]


@pytest.mark.parametrize(("pace", "longest"), [(60, 4), (18, 3)])
def test_a_thrower_with_nothing_to_add_is_passed_over_after_a_wait_drawn_afresh(pace, longest):
    waits = set()
    for seed in range(10):
        game = at_a_table("7s Kc", "8s Ac", pace=pace, seed=seed)
        tap(game, "0 attack 7s", "1 beat 7s 8s")
        waits.add(round(wait_of(game), 2))

    assert len(waits) > 3
    assert 2 <= min(waits) <= max(waits) <= longest + 0.01


@pytest.mark.parametrize("kind", "cs")
def test_computers_and_stand_ins_take_as_long_with_a_match_as_without(kind):
    games = [at_a_table("7s Kc", "8s Ac Ad", third, kinds="pp" + kind) for third in ("7d Qc", "6d Qc")]
    for game in games:
        tap(game, "0 attack 7s", "1 beat 7s 8s", "0 done")

    assert wait_of(games[0]) == wait_of(games[1]) >= 2


def test_a_computer_that_must_think_again_during_a_take_takes_no_longer_for_its_match():
    games = [at_a_table("7s 7c Kc", "8s Ac Ad As", third, kinds="ppc", seed=1) for third in ("7d Qc", "6d Qc")]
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


def test_at_a_slow_pace_the_lead_attacker_always_answers():
    game = at_a_table("7s Kc", "8s Ac", "Qc Qd", pace=300)
    tap(game, "0 attack 7s", "1 beat 7s 8s")
    game.run(100)
    assert throwing.waiting_for(game.table) == [0]
    tap(game, "0 done")

    assert not game.collecting_throw_ins
