"""Every reason is checked against the whole game, hidden cards included, by playing on in the engine."""

from random import Random

import pytest

from engine.cards import Card, cards_in, parse_cards
from engine.deal import Deal
from engine.moves import Action, Move
from engine.players.ending import Choice
from engine.players.hints import Why, explain, facts
from engine.players.solver import OutOfWork, Solver
from engine.players.strong import strong
from engine.rules import Rules
from engine.state import Phase
from engine.view import View
from tests.engine.players.games import any_ending, any_rules, into_partners_ending, positions
from tests.engine.positions import play
from tests.support.minimax import best_result


def can_beat_all(game, allowed=lambda card: True):
    """Whether some order of legal beats, with allowed cards, answers everything on the table."""
    beats = [move for move in game.legal_moves() if move.action is Action.BEAT and allowed(move.cards[1])]
    return any(game.bout.defence.count(None) == 1 or can_beat_all(game.apply(move), allowed) for move in beats)


def holds(why, game, move):
    after, trump = game.apply(move), game.round.trump
    hand, card = cards_in(game.hands[move.seat]), move.played[0] if move.played else None
    table = [card for card in game.bout.attack + game.bout.defence if card is not None]
    others = [other for other in game.legal_moves() if other != move]
    if move.action is Action.BEAT:
        others = [other for other in others if other.action is Action.BEAT and other.cards[0] == move.cards[0]]
    instead = {other for each in others for other in each.played} - set(move.played)
    partners = game.round.rules.partners_of(move.seat, len(game.hands))
    opponents = set(range(len(game.hands))) - {move.seat, *partners}

    def plain(card):
        return card.suit is not trump

    def of_rank(cards, card):
        return [other for other in cards if other.rank == card.rank]

    def may_transfer():
        return any(reply.action is Action.TRANSFER for reply in after.legal_moves())

    match why:
        case Why.GOES_OUT:
            return not after.hands[move.seat] and not game.round.stock
        case Why.CANNOT_BEAT:
            return not can_beat_all(game)
        case Why.KEEPS_TRUMPS if move.action is Action.TAKE and can_beat_all(game):
            return not can_beat_all(game, plain)
        case Why.KEEPS_TRUMPS:
            return all(map(plain, move.played)) and not all(map(plain, instead))
        case Why.KEEPS_HIGH_CARDS:
            return not move.played and instead and all(other.rank > 10 for other in filter(plain, instead))
        case Why.KEEPS_PAIR:
            return any(len(of_rank(hand, other)) > 1 for other in instead) and (
                not move.played or of_rank(hand, card) == [card]
            )
        case Why.GAINS_TRUMP:
            return move.action is Action.TAKE and not all(map(plain, table))
        case Why.GAINS_PAIR:
            return move.action is Action.TAKE and any(of_rank(hand, other) for other in table)
        case Why.PASSES_ATTACK:
            return move.seat == game.bout.defender and after.bout.defender in opponents
        case Why.NO_NEW_RANK:
            return of_rank(table, card)
        case Why.DEAD_RANK:
            return not of_rank(cards_in(sum(game.hands) - game.hands[move.seat]), card)
        case Why.PARTNERS_RANK:
            return partners and not any(of_rank(cards_in(game.hands[seat]), card) for seat in opponents)
        case Why.PARTNER_FOLLOWS:
            followers = [
                seat for seat in partners if seat in after.throwers and of_rank(cards_in(game.hands[seat]), card)
            ]
            return followers and len(after.bout.attack) < after.bout.limit and not may_transfer()
        case Why.ONLY_BEATER:
            return move.action is Action.BEAT and not instead
        case Why.FREE_DISCARD:
            return game.phase is Phase.TAKING and move.played
        case Why.UNBEATABLE:
            return after.phase is Phase.DEFEND and not can_beat_all(after) and not may_transfer()
        case Why.COSTS_A_TRUMP:
            return after.phase is Phase.DEFEND and not can_beat_all(after, plain) and not may_transfer()
        case Why.SEVERAL:
            return len(move.played) > 1
        case Why.MORE_TO_FOLLOW:
            return len(of_rank(hand, card)) > 1 and len(after.bout.attack) < after.bout.limit
        case Why.CHEAPEST:
            return instead and all(card.cost(trump) // 4 <= other.cost(trump) // 4 for other in instead)
        case Why.LAST_OF_RANK:
            return of_rank(hand, card) == [card]


@pytest.mark.parametrize("teams", [False, True])
def test_every_fact_given_for_any_move_is_true(teams):
    seen = set()
    for seed in range(25):
        for game in positions(seed, teams=teams):
            view = View.of(game, game.to_act)
            for move in view.moves[-8:]:
                for why in facts(view, move):
                    assert holds(why, game, move), (seed, why, move)
                    seen.add(why)
    not_facts = {Why.WINS, Why.DRAWS, Why.CANNOT_LOSE, Why.LOST, Why.TOO_LATE, Why.JUDGEMENT}
    assert set(Why) - seen - not_facts == (set() if teams else {Why.PARTNERS_RANK, Why.PARTNER_FOLLOWS})


@pytest.mark.parametrize("wins_too_deep", [False, True])
def test_every_claim_of_a_forced_result_agrees_with_exhaustive_search(wins_too_deep, monkeypatch):
    def run_out_of_work(solver, game, seat):
        solver.steps += 50
        raise OutOfWork

    if wins_too_deep:
        monkeypatch.setattr(Solver, "wins", run_out_of_work)
    allowed, seen = {Why.WINS: {1}, Why.DRAWS: {0}, Why.CANNOT_LOSE: {0, 1}, Why.LOST: {-1}}, set()
    allowed[Why.TOO_LATE] = {-1}
    for seed in range(80):
        random, known = Random(seed), {}
        if seed < 60:
            game = any_ending(random, any_rules(random, teams=False), 6 if seed % 3 else 4).start()
        else:
            _, game = into_partners_ending(random)
        while not game.result:
            view = View.of(game, game.to_act)
            move, why = explain(view, strong(view, effort=random.choice((0.00002, 0.0001, 0.01))))
            if why in allowed:
                assert {best_result(each, view.seat, known) for each in (game, game.apply(move))} <= allowed[why]
                assert why is not Why.LOST or sum(view.counts) > len(view.hand), "only someone with cards can slip"
                seen.add(why)
            game = game.apply(random.choice(view.moves))
    assert seen >= ({Why.CANNOT_LOSE} if wins_too_deep else {Why.WINS, Why.DRAWS, Why.LOST, Why.TOO_LATE})


@pytest.mark.parametrize(
    ("first", "second", "moves", "why"),
    [
        ("6h 9d 6s", "7h Kd", "0 attack 6h", Why.CHEAPEST),
        ("8h 8d 6c", "7h Kd", "0 attack 8h", Why.MORE_TO_FOLLOW),
        ("Ah 6d", "7h Kd", "0 attack Ah", Why.COSTS_A_TRUMP),
        ("9h 6d", "7s Kd", "0 attack 9h, 1 take", Why.KEEPS_TRUMPS),
        ("9h 6d", "7h Kd", "0 attack 9h, 1 take", Why.CANNOT_BEAT),
        ("6h 6s", "7h Kd", "0 attack 6h, 1 beat 6h 7h, 0 done", Why.KEEPS_TRUMPS),
        ("6h 9d", "7h 7d 8h", "0 attack 6h, 1 beat 6h 8h", Why.KEEPS_PAIR),
        ("6h 9d", "7h Kd", "0 attack 6h, 1 take", Why.JUDGEMENT),
    ],
)
def test_the_most_telling_fact_is_the_reason(first, second, moves, why):
    *before, last = moves.split(", ")
    deal = Deal(Rules(), (parse_cards(first), parse_cards(second)), parse_cards("9s 10s Qd As"), Card.parse("As"), 0)
    hidden = deal.start()._replace(round=deal.start().round._replace(discards=0))
    game = play(hidden, *before)
    assert explain(View.of(game, game.to_act), Choice(Move.parse(last))).why is why
