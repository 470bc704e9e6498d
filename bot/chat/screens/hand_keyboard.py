"""The keyboard of a hand. Green is what can be played, and a key that is of no use now is blank, unless it is a card.

A finger taps a place, and a chat is anchored at its bottom. So Take and Done always make the last row, the cards above
them keep their places until the bout ends, and whatever comes and goes does so above the cards.
"""

from functools import lru_cache
from itertools import groupby, pairwise
from math import ceil

from bot.chat.screens.content import BLANK, Button, Keyboard, button, key_for, rows
from bot.i18n import Words
from bot.model import commands
from bot.model.offers import Offer, Offers
from bot.model.phrase import Phrase
from bot.model.view import TableView
from engine.cards import CARDS, Card, cheapest_first
from engine.moves import Action, Move
from engine.state import Phase
from engine.view import View

CARDS_A_ROW = 6
SHORTCUTS = 4


class HandKeyboard:
    def __init__(self, table: TableView, view: View, words: Words) -> None:
        self._view, self._words, self._offers = view, words, Offers(table)
        self._display, self._where = table.display, (table.id, view.bout)
        self._uses, self._sets = self._offers.card_uses(), self._offers.sets()
        picked = None if table.display.picked is None else CARDS[table.display.picked]
        self.picked = picked if picked in self._uses else None
        """The tapped card, if the player is being asked what it should do."""
        self.selecting = table.display.ticked is not None and bool(self._sets)

    def keyboard(self) -> Keyboard:
        view = self._view
        if view.seat in view.out:
            return ()
        played = [card for move in view.this_bout if move.seat == view.seat for card in move.played]
        cards = [
            button(BLANK, commands.Blank(*self._where)) if card in played else self._card(card)
            for card in cheapest_first([*view.hand, *played], view.trump)
        ]
        last_row = tuple(
            key_for(offer, self._words) if offer.usable else button(BLANK, offer.command)
            for offer in self._offers.main()
        )
        return (*self._above_the_cards(), *_even_rows(cards), last_row)

    def _card(self, card: Card) -> Button:
        label, uses = self._words.card(card), self._uses.get(card, [])
        if not uses:
            return _unplayable(label, *self._where, card)
        if self.selecting and card in (self._display.ticked or ()):
            return button(label, commands.Untick(*self._where, card), "primary")
        if len(uses) > 1:
            return button(label, commands.Pick(*self._where, card), "primary" if card == self.picked else "success")
        return button(label, uses[0].command, uses[0].emphasis)

    def _above_the_cards(self) -> Keyboard:
        """A key that confirms or ends a choice gets a row where no key was, so that it cannot be hit by a slip."""
        if self.picked is None and not self._sets:
            return ()
        words, play = self._words, self._offers.play
        back = button(words.plain("button-back"), commands.BackToHand(*self._where))
        if self.picked is not None:
            return ((back,), *rows([self._use_of_picked(use) for use in self._uses[self.picked]], 2))
        shortcuts = self._shortcuts()
        keys = [button("+".join(map(words.card, move.cards)), play(move).command, "success") for move in shortcuts]
        if self._view.phase is Phase.LEAD and len(self._sets) > len(shortcuts):  # Throw-ins line up one by one.
            several = Offer(commands.SeveralCards(*self._where), Phrase("button-select"), chosen=self.selecting)
            keys.append(key_for(several, words))
        keyboard = rows(keys, 1 if any(len(move.cards) > 3 for move in shortcuts) else 2)
        if self.selecting:
            keyboard = ((back,), *keyboard)
        if ticked := tuple(CARDS[card] for card in self._display.ticked or ()):
            label = key_for(play(Move(0, Action.ATTACK, ticked)), words).text
            return ((button(label, commands.PlayTicked(*self._where), "primary"),), *keyboard)
        return keyboard

    def _use_of_picked(self, use: Offer) -> Button:
        label, move = key_for(use, self._words).text, use.command
        if isinstance(move, commands.Play) and move.action is Action.BEAT:
            return button(label, commands.BeatWithPicked(*self._where, move.cards[0]), "primary")
        return button(label, commands.TransferWithPicked(*self._where), "primary")

    def _shortcuts(self) -> list[Move]:
        """The largest set of each rank, the cheapest first, leaving trumps out if it can."""
        trump = self._view.trump

        def rank(move: Move) -> int:
            return move.cards[0].rank

        def merit(move: Move) -> tuple[bool, int]:
            return all(card.suit is not trump for card in move.cards), len(move.cards)

        one_rank = sorted((move for move in self._sets if move.cards[-1].rank == rank(move)), key=rank)
        return [max(moves, key=merit) for _, moves in groupby(one_rank, key=rank)][:SHORTCUTS]


@lru_cache(maxsize=4096)
def _unplayable(label: str, table: str, bout: int, card: Card) -> Button:
    """Most keys are such, and stay so from one move to the next."""
    return button(label, commands.Unplayable(table, bout, card))


def _even_rows(cards: list[Button]) -> Keyboard:
    """Seven cards as four and three: Telegram stretches a card left alone across its whole row."""
    count = ceil(len(cards) / CARDS_A_ROW)
    starts = [ceil(row * len(cards) / count) for row in range(count)]
    return tuple(tuple(cards[start:end]) for start, end in pairwise([*starts, len(cards)]))
