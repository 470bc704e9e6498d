"""The keyboard of a hand. A button's data holds the bout and the literal move that its label shows."""

from itertools import groupby, pairwise
from math import ceil

from bot.chat import callbacks
from bot.chat.screens.content import Button, Keyboard, Style, button, rows
from bot.i18n import Words
from bot.tables.view import TableView, cards_from_others
from engine.cards import CARDS, Card, cheapest_first
from engine.moves import Action, Move
from engine.state import Phase
from engine.view import View

CARDS_A_ROW = 6
SHORTCUTS = 4
BLANK = "·"


class HandKeyboard:
    def __init__(self, table: TableView, view: View, words: Words) -> None:
        self._table, self._display, self._view, self._words = table, table.display, view, words
        self._where = table.id, view.bout
        self._uses: dict[Card, list[Move]] = {}
        self._sets: list[Move] = []
        for move in view.moves:
            if len(move.played) == 1:
                self._uses.setdefault(move.played[0], []).append(move)
            elif move.played:
                self._sets.append(move)
        self.choices = self._uses.get(CARDS[table.display.picked], []) if table.display.picked is not None else []
        """What the tapped card could do, if the player is being asked."""
        self.selecting = table.display.ticked is not None and bool(self._sets)

    def keyboard(self) -> Keyboard:
        view = self._view
        played = [card for move in view.this_bout if move.seat == view.seat for card in move.played]
        # Played cards keep their places until the bout ends, so that a double tap cannot hit a neighbour.
        places = cheapest_first([*view.hand, *played], view.trump)
        blank = button(BLANK, callbacks.Blank(*self._where))
        cards = [blank if card in played else self._card(card) for card in places]
        return (*_even_rows(cards), *self._actions())

    def _card(self, card: Card) -> Button:
        label, uses = self._words.card(card), self._uses.get(card)
        if not uses:
            return button(label, callbacks.Unplayable(*self._where, card))
        if self.selecting:
            if card in (self._display.ticked or ()):
                return button(f"✓{label}", callbacks.Untick(*self._where, card), "primary")
            return button(label, callbacks.Tick(*self._where, card), "success")
        if len(uses) > 1:
            style: Style = "primary" if card == self._display.picked else "success"
            return button(label, callbacks.Pick(*self._where, card), style)
        return self._move(label, uses[0], "success")

    def _actions(self) -> Keyboard:
        words, view = self._words, self._view
        back = button(words.plain("button-back"), callbacks.BackToHand(*self._where))
        if self.choices:
            return (*rows([self._choice(move) for move in self.choices], 2), (back,))
        if self.selecting:
            chosen = [CARDS[card] for card in self._display.ticked or ()]
            label = words.plain("button-play", cards=words.cards(chosen))
            play = button(label, callbacks.Play(*self._where, Action.ATTACK, tuple(chosen)), "primary")
            return ((play,), (back,)) if chosen else ((back,),)

        shortcuts = self._shortcuts()
        extra = [self._move("+".join(map(words.card, move.cards)), move) for move in shortcuts]
        if len(self._sets) > len(shortcuts):
            extra.append(button(words.plain("button-select"), callbacks.SeveralCards(*self._where)))
        last = []
        for move in view.moves:
            if move.action is Action.TAKE or move.action is Action.DONE:
                style: Style = "danger" if move.action is Action.TAKE else "primary"
                key = "button-done-taking" if view.phase is Phase.TAKING else f"button-{move.action}"
                data = callbacks.TakeOrDone(*self._where, cards_from_others(view), move.action)
                last.append(button(words.plain(key), data, style))
        if view.moves and self._table.solo:
            last.append(button(words.plain("button-hint"), callbacks.Hint(*self._where)))
        return (*rows(last, 2), *rows(extra, 2))

    def _shortcuts(self) -> list[Move]:
        """The largest set of each rank, the cheapest first, leaving trumps out if it can."""
        trump = self._view.trump

        def rank(move: Move) -> int:
            return move.cards[0].rank

        def merit(move: Move) -> tuple[bool, int]:
            return all(card.suit is not trump for card in move.cards), len(move.cards)

        one_rank = sorted((move for move in self._sets if move.cards[-1].rank == rank(move)), key=rank)
        return [max(moves, key=merit) for _, moves in groupby(one_rank, key=rank)][:SHORTCUTS]

    def _choice(self, move: Move) -> Button:
        label = self._words.plain(f"button-{move.action}", card=self._words.card(move.cards[0]))
        return self._move(label, move, "primary")

    def _move(self, label: str, move: Move, style: Style | None = None) -> Button:
        assert move.action in (Action.ATTACK, Action.BEAT, Action.TRANSFER)
        return button(label, callbacks.Play(*self._where, move.action, move.cards), style)


def _even_rows(cards: list[Button]) -> Keyboard:
    """Seven cards as four and three: Telegram stretches a card left alone across its whole row."""
    count = ceil(len(cards) / CARDS_A_ROW)
    starts = [ceil(row * len(cards) / count) for row in range(count)]
    return tuple(tuple(cards[start:end]) for start, end in pairwise([*starts, len(cards)]))
