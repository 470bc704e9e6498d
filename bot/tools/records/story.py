"""A recorded game told bout by bout."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise

from bot.tools.records.terminal import printable
from engine.cards import RANK_NAMES, Card, cards_in, cheapest_first
from engine.game import Game
from engine.moves import Action, Move
from engine.record import Record
from engine.state import BoutEnd, Phase
from engine.view import View

_LONGEST_NAME = 40


def seat_names(given: object, seats: int) -> list[str]:
    """The record's own names where they are usable, each different from the others."""
    if not isinstance(given, list) or len(given) != seats:
        given = [None] * seats
    names = [printable(name).strip()[:_LONGEST_NAME] if isinstance(name, str) else "" for name in given]
    return [
        f"Seat {seat}" if not name else f"{name} (seat {seat})" if names.count(name) > 1 else name
        for seat, name in enumerate(names)
    ]


def tell(record: Record, names: list[str]) -> Iterator[str]:
    yield from _opening(record, names)
    games = [*(game for game, _ in record.positions()), record.game]
    for number, (move, (before, after)) in enumerate(zip(record.moves, pairwise(games), strict=True), 1):
        if before.phase is Phase.LEAD:
            yield f"Bout {before.round.number}, stock {len(before.round.stock)}"
        yield f"{number:5}. {names[move.seat]}{_on_behalf(move, before, names)} {_deed(move, before)}"
        if after.log and isinstance(end := after.log[0], BoutEnd):
            yield from (f"{'':7}{line}" for line in _bout_end(end, names))
    yield from _ending(record.game, names)
    if record.salt is not None:
        yield f"Seal {record.deal.seal(record.salt)} checked: it matches the salt and the cards dealt."


def _opening(record: Record, names: list[str]) -> Iterator[str]:
    deal = record.deal
    options = deal.rules.options()
    yield f"Rules: {json.dumps(options) if options else 'the defaults'}"
    if deal.rules.teams:
        yield f"Sides: {' + '.join(names[::2])} against {' + '.join(names[1::2])}"
    yield f"Trump: {_signs([deal.trump])}"
    for name, hand in zip(names, deal.hands, strict=True):
        yield f"  {name}: {_signs(cheapest_first(hand, deal.trump.suit))}"


def _on_behalf(move: Move, game: Game, names: list[str]) -> str:
    """Anyone may throw in or resign, so only a lead or a defence is somebody else's turn."""
    if not game.round.out or move.action is Action.RESIGN or game.phase not in (Phase.LEAD, Phase.DEFEND):
        return ""
    partner = View.of(game, None).playing_for.get(move.seat)
    return "" if partner is None else f", playing for {names[partner]},"


def _deed(move: Move, game: Game) -> str:
    match move.action:
        case Action.ATTACK if game.phase is Phase.LEAD:
            return f"leads {_signs(move.cards)}"
        case Action.ATTACK:
            return f"throws in {_signs(move.cards)}"
        case Action.BEAT:
            return f"beats {_signs(move.cards[:1])} with {_signs(move.played)}"
        case Action.TRANSFER:
            return f"transfers with {_signs(move.cards)}"
        case Action.TAKE:
            return "takes"
        case Action.DONE:
            return "is done"
        case Action.RESIGN:
            return "resigns"


def _bout_end(end: BoutEnd, names: list[str]) -> Iterator[str]:
    table = [card for pair in end.pairs for card in pair if card is not None]
    yield f"{names[end.defender]} picks up {_signs(table)}." if end.taken else "The table is discarded."
    for seat, card in end.shed:
        yield f"{names[seat]} sheds {_signs([card])}."
    for seat in end.out:
        yield f"{names[seat]} is out."


def _ending(game: Game, names: list[str]) -> Iterator[str]:
    if game.result is None:
        yield f"Unfinished: {names[game.to_act]} is to act."
        return
    losers, out = game.result.losers, game.result.out
    left = {seat: _signs(cards_in(game.hands[seat])) for seat in losers if game.hands[seat]}
    if not losers:
        yield "A draw."
    elif len(losers) == 1:
        (durak,) = losers
        yield f"{names[durak]} is the durak" + (f", left with {left[durak]}." if left else ".")
    else:
        yield f"{' + '.join(names[seat] for seat in losers)} are the duraks."
        yield from (f"{names[seat]} is left with {cards}." for seat, cards in left.items())
    if out:
        yield f"Out, in order: {', '.join(names[seat] for seat in out)}."


def _signs(cards: Iterable[Card]) -> str:
    return " ".join(RANK_NAMES[card.rank - 2] + "♠♥♦♣"[card.suit] for card in cards)
