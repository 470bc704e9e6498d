"""The keyboard of a hand. A button's data holds the bout and the literal move that its label shows.

A finger taps a place, and a chat is anchored at its bottom. So Take and Done always make the last row, the cards above
them keep their places until the bout ends, and whatever comes and goes does so above the cards.
"""

from functools import lru_cache
from itertools import groupby, pairwise
from math import ceil

from bot.chat import callbacks
from bot.chat.screens.content import Button, Keyboard, Style, button, rows
from bot.i18n import Words
from bot.tables.view import DoneOffer, TableView, cards_from_others
from bot.wording.prompts import done_label
from engine.cards import CARDS, Card, cheapest_first
from engine.moves import Action, Move
from engine.view import View

CARDS_A_ROW = 6
CARDS_A_ROW_IN_A_GROUP = 5
"""There the bot's avatar takes some of the width."""
SHORTCUTS = 4
BLANK = "·"


class HandKeyboard:
    def __init__(self, table: TableView, view: View, words: Words, *, in_group: bool) -> None:
        assert table.my_seat
        self._table, self._view, self._words = table, view, words
        self._display, self._answer, self._where = table.display, table.my_seat.answer, (table.id, view.bout)
        self._width = CARDS_A_ROW_IN_A_GROUP if in_group else CARDS_A_ROW
        self._uses: dict[Card, list[Move]] = {}
        self._sets: list[Move] = []
        for move in view.moves:
            if len(move.played) == 1:
                self._uses.setdefault(move.played[0], []).append(move)
            elif move.played and not self._answer.given:
                self._sets.append(move)
        self.choices = self._uses.get(CARDS[table.display.picked], []) if table.display.picked is not None else []
        """What the tapped card could do, if the player is being asked."""
        self.selecting = table.display.ticked is not None and bool(self._sets)

    def keyboard(self) -> Keyboard:
        view = self._view
        if view.seat in view.out:
            return ()
        played = [card for move in view.this_bout if move.seat == view.seat for card in move.played]
        cards = [
            button(BLANK, callbacks.Blank(*self._where)) if card in played else self._card(card)
            for card in cheapest_first([*view.hand, *played], view.trump)
        ]
        hint = (button(self._words.plain("button-hint"), callbacks.Hint(*self._where)),) if self._table.solo else ()
        return (*self._above_the_cards(), *_even_rows(cards, self._width), (self._take(), *hint, self._done()))

    def _card(self, card: Card) -> Button:
        label, uses = self._words.card(card), self._uses.get(card, [])
        if card in self._answer.cards:
            return button(label, callbacks.TakeBack(*self._where, card), "primary")
        if self.selecting and uses:
            if card in (self._display.ticked or ()):
                return button(label, callbacks.Untick(*self._where, card), "primary")
            return button(label, callbacks.Tick(*self._where, card), "success")
        if card in (self._table.matches or ()):
            return self._play(label, Action.ATTACK, (card,), "success")
        if len(uses) > 1:
            return button(
                label, callbacks.Pick(*self._where, card), "primary" if card == self._display.picked else "success"
            )
        if uses:
            return self._play(label, uses[0].action, uses[0].cards, "success")
        return _unplayable(label, *self._where, card)

    def _take(self) -> Button:
        label, view = self._words.plain("button-take"), self._view
        if self._table.may(Action.TAKE):
            return button(label, callbacks.TakeOrDone(*self._where, cards_from_others(view), Action.TAKE), "danger")
        return button(label, callbacks.Unusable(*self._where, Action.TAKE))

    def _done(self) -> Button:
        label, view = done_label(self._table, self._words), self._view
        match self._table.done_offer:
            case DoneOffer.TAKE_BACK:
                return button(label, callbacks.TakeBackDone(*self._where))
            case DoneOffer.NOW:
                done = callbacks.TakeOrDone(*self._where, cards_from_others(view), Action.DONE)
                return button(label, done, "primary")
            case DoneOffer.AHEAD:
                return button(label, callbacks.DoneAhead(*self._where))
        return button(label, callbacks.Unusable(*self._where, Action.DONE))

    def _above_the_cards(self) -> Keyboard:
        if not self.choices and not self._sets:
            return ()
        words = self._words
        back = button(words.plain("button-back"), callbacks.BackToHand(*self._where))
        if self.choices:
            return ((back,), *rows([self._choice(move) for move in self.choices], 2))
        if self.selecting:
            chosen = tuple(CARDS[card] for card in self._display.ticked or ())
            play = self._play(words.plain("button-play", cards=words.cards(chosen)), Action.ATTACK, chosen, "primary")
            return ((back,), (play,)) if chosen else ((back,),)
        shortcuts = self._shortcuts()
        extra = [self._play("+".join(map(words.card, move.cards)), move.action, move.cards) for move in shortcuts]
        if len(self._sets) > len(shortcuts):
            extra.append(button(words.plain("button-select"), callbacks.SeveralCards(*self._where)))
        return rows(extra, 1 if any(len(move.cards) > 3 for move in shortcuts) else 2)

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
        return self._play(label, move.action, move.cards, "primary")

    def _play(self, label: str, action: Action, cards: tuple[Card, ...], style: Style | None = None) -> Button:
        assert action in (Action.ATTACK, Action.BEAT, Action.TRANSFER)
        return button(label, callbacks.Play(*self._where, action, cards), style)


@lru_cache(maxsize=4096)
def _unplayable(label: str, table: str, bout: int, card: Card) -> Button:
    """Most keys are such, and stay so from one move to the next."""
    return button(label, callbacks.Unplayable(table, bout, card))


def _even_rows(cards: list[Button], width: int) -> Keyboard:
    """Seven cards as four and three: Telegram stretches a card left alone across its whole row."""
    count = ceil(len(cards) / width)
    starts = [ceil(row * len(cards) / count) for row in range(count)]
    return tuple(tuple(cards[start:end]) for start, end in pairwise([*starts, len(cards)]))
