"""A stored game, in the terms of the buttons and screens that it is checked against."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.cards import Card, CardSet, card_set, cards_in, spell
from engine.game import Game
from engine.moves import Action, Move
from engine.state import BoutEnd
from tests.soak.stored import StoredTable


class Act(NamedTuple):
    """A move as its button names it, or one card of an attack. No game holds the same one twice."""

    table: str
    bout: int
    user: int | None
    action: str
    detail: int
    """The cards; for Take and Done, how many the others had played in the bout."""

    def __str__(self) -> str:
        cards = "" if self.action in (Action.TAKE, Action.DONE) else f" {spell(cards_in(self.detail))}"
        return f"table {self.table}, bout {self.bout}: '{self.action}{cards}' by {self.user}"


def details(action: str, cards: Sequence[Card]) -> list[CardSet]:
    """An attack goes card by card: those that were lined up one at a time are played as one move, if they fit."""
    return [card_set([card]) for card in cards] if action == Action.ATTACK else [card_set(cards)]


def acts_in(table: StoredTable) -> Iterator[tuple[Act, Game, Move]]:
    played: Counter[tuple[int, int]] = Counter()
    for game, move in table.record.positions():
        bout = game.round.number
        others = sum(played[bout, seat] for seat in range(len(table.seats)) if seat != move.seat)
        played[bout, move.seat] += len(move.played)
        for detail in details(move.action, move.cards) if move.cards else [others]:
            yield Act(table.id, bout, table.seats[move.seat].user, move.action, detail), game, move


def positions_shown(table: StoredTable) -> Iterator[Game]:
    """Those of the record, and each bout as it is held open for the throwers."""
    for game, move in table.record.positions():
        yield game
        if held_open := game.hold_open(move):
            yield held_open
    yield table.record.game


def face_up(game: Game) -> CardSet:
    """The trump, this bout and the last, and once the game is over what its losers hold."""
    cards = [game.round.trump_card, *game.bout.attack, *game.bout.defence]
    cards += _last_cards(game)
    log = game.log
    while log and not isinstance(log[0], BoutEnd):
        log = log[1]
    if log and isinstance(last := log[0], BoutEnd):
        cards += [card for pair in last.pairs for card in pair] + [card for _, card in last.shed]
    return card_set(card for card in cards if card is not None)


def ever_face_up(game: Game) -> CardSet:
    """A page that has skipped some states is told all that was played meanwhile."""
    cards = [game.round.trump_card, *_last_cards(game)]
    for event in game.events():
        cards += [card for _, card in event.shed] if isinstance(event, BoutEnd) else event.cards
    return card_set(cards)


def _last_cards(game: Game) -> list[Card]:
    return [card for seat in (game.result.losers if game.result else ()) for card in cards_in(game.hands[seat])]
