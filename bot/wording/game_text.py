"""A game told in words, as one seat or an onlooker sees it. The hand, the board and the page are built from these."""

import re
from collections.abc import Iterable
from html import escape
from itertools import takewhile

from bot.i18n import Words
from bot.model.play.role import Role, role_of
from bot.model.seat import Player
from bot.model.view import TableView, VoteView
from bot.wording.names import names
from bot.wording.sides import MARKS, WITH
from engine.cards import Card
from engine.moves import Action, Move
from engine.state import BoutEnd, Phase

_ONE_LINE = 31
"""About as many letters as fit across a phone of 360 px."""
_WIDE = re.compile("[\u2600-\u2bff\U0001f000-\U0001faff]")
_MISSED_BOUTS = 3
_SIGNS = {Role.ATTACKER: "⚔️ ", Role.DEFENDER: "🛡 ", Role.OUT: "✅ ", Role.WAITING: ""}


def pair_text(attack: Card, answer: Card | None, unbeaten: str | None, words: Words) -> str:
    beaten_by = unbeaten if answer is None else words.card(answer)
    return f"{words.card(attack)} ← {beaten_by}" if beaten_by else words.card(attack)


class GameText:
    def __init__(self, table: TableView, words: Words, nearby: Iterable[Player] = ()) -> None:
        """`nearby` are the players of other tables who are named in the same message."""
        assert table.game
        self.table, self.view, self.words = table, table.game, words
        self.names = names(table.players, words, nearby)

    @staticmethod
    def beside_its_count(table: TableView, words: Words) -> "GameText":
        """A result's count may name people who did not play this game."""
        return GameText(table, words, (count.player for count in table.counts))

    def about(self, key: str, seat: int, /, **arguments: str | int) -> str:
        """A sentence about a seat, which may be the reader's own."""
        who = "you" if seat == self.view.seat else "other"
        return self.words.html(key, who=who, name=self.names[seat], **arguments)

    def called(self, seat: int) -> str:
        """In a list, where the reader is "You"."""
        return self.words.plain("you") if seat == self.view.seat else self.names[seat]

    def position(self) -> list[str]:
        """The players, the cards on the table, and the trump."""
        view = self.view
        unbeaten = None if view.phase is Phase.TAKING else "?"
        return [
            *map(escape, self._players()),
            *self._pairs(view.table, unbeaten),
            self.words.html("piles", trump=self.words.card(view.trump_card), stock=view.stock),
        ]

    def last_bout(self) -> list[str]:
        """How it ended, with its cards until the next lead is answered."""
        end, words = self.view.last_bout, self.words
        if end is None:
            return []
        if len(self.view.this_bout) > 1:
            return [self.about("earlier-took" if end.taken else "earlier-beaten", end.defender, count=_cards_in(end))]
        return [
            self._ended(end),
            *(f"<i>{line}</i>" for line in self._pairs(end.pairs, None)),
            words.html("last-shed", cards=words.cards([card for _, card in end.shed])) if end.shed else "",
        ]

    def missed_bouts(self) -> list[str]:
        """Those before the last that ended since the reader's own move. Computers play whole bouts in one update."""
        view = self.view
        since = takewhile(lambda event: isinstance(event, BoutEnd) or event.seat != view.seat, reversed(view.history))
        ends = [event for event in since if isinstance(event, BoutEnd)]
        return [self._ended(end) for end in reversed(ends[1 : 1 + _MISSED_BOUTS])]

    def waiting_for(self) -> str:
        """Whose turn it is, for those whose turn it is not."""
        view = self.view
        if self.table.all_away:
            played_out = view.rules.teams and not self.table.solo
            return self.words.html("status-sides-away" if played_out else "status-all-away")
        if view.phase in (Phase.LEAD, Phase.DEFEND):
            seat = view.attacker if view.phase is Phase.LEAD else view.defender
            if seat not in view.playing_for:
                return self.about("status-thinking", seat)
            return self.about("status-for-you" if view.playing_for[seat] == view.seat else "status-for-partner", seat)
        return self.about(f"status-{view.phase}", view.defender)

    def move(self, move: Move, *, leads: bool) -> str:
        kind = "lead" if leads and move.action is Action.ATTACK else move.action
        target = self.words.card(move.cards[0]) if move.cards else ""
        return self.about(f"news-{kind}", move.seat, cards=self.words.cards(move.played), target=target)

    def bout_end(self, end: BoutEnd) -> list[str]:
        return [self._ended(end), *(self.about("news-out", seat) for seat in end.out)]

    def role(self, seat: int) -> str:
        """In a word, or nothing."""
        role = role_of(self.view, seat)
        if role is Role.WAITING:
            return self.words.plain("stand-in") if self.table.seats[seat].presence.stand_in else ""
        taking = role is Role.DEFENDER and self.view.phase is Phase.TAKING
        return self.words.plain("role-taking" if taking else f"role-{role.name.lower()}")

    def vote(self, vote: VoteView) -> list[str]:
        tally = {"votes": vote.votes, "needed": vote.needed}
        lacking = [self._side_needed(vote)] if vote.lacks_a_side else []
        if vote.against is not None:
            return [self.words.html("vote-kick", name=self.names[vote.against], **tally), *lacking]
        decides = [self.words.html("vote-next-decides")] if vote.votes + 1 >= vote.needed else []
        return [self.words.html("vote-cancel", **tally), *(lacking or decides)]

    def _side_needed(self, vote: VoteView) -> str:
        """Both sides read it, so it cannot speak of "the other" one."""
        if vote.against is None:
            return self.words.html("vote-each-side")
        return self.words.html("vote-own-side", mark=MARKS[self.view.rules.side_of(vote.against)])

    def _ended(self, end: BoutEnd) -> str:
        return self.about("news-took" if end.taken else "news-beaten", end.defender, count=_cards_in(end))

    def _players(self) -> list[str]:
        """In the order of their seats, or with partners side by side, each side on a line of its own."""
        view, seats = self.view, range(len(self.names))
        if not view.rules.teams:
            return _in_lines(map(self._player, seats), " · ")
        sides: list[list[str]] = [[] for _ in MARKS]
        playing_for = view.playing_for
        for seat in seats:
            if seat not in playing_for.values():
                turn_of = f"{self._player(playing_for[seat])} → " if seat in playing_for else ""
                sides[view.rules.side_of(seat)].append(turn_of + self._player(seat))
        lines = []
        for mark, (first, *partners) in zip(MARKS, sides, strict=True):
            lines += _in_lines([f"{mark} {first}", *(WITH.lstrip() + partner for partner in partners)], " ")
        return lines

    def _player(self, seat: int) -> str:
        name, role = self.called(seat), role_of(self.view, seat)
        if role is Role.OUT:
            return _SIGNS[role] + name
        gap = ": " if name[-1].isdigit() else " "  # "Max 2 6" would read as one number.
        stand_in = f" ({self.words.plain('stand-in')})" if self.table.seats[seat].presence.stand_in else ""
        return f"{_SIGNS[role]}{name}{gap}{self.view.counts[seat]}{stand_in}"

    def _pairs(self, pairs: Iterable[tuple[Card, Card | None]], unbeaten: str | None) -> list[str]:
        return _in_lines((pair_text(attack, answer, unbeaten, self.words) for attack, answer in pairs), "   ")


def _cards_in(end: BoutEnd) -> int:
    return sum(1 + (answer is not None) for _, answer in end.pairs)


def _in_lines(entries: Iterable[str], gap: str) -> list[str]:
    """As many in a line as fit across a phone, which would otherwise break the line inside one of them."""
    lines: list[str] = []
    for entry in entries:
        if lines and _width(longer := lines[-1] + gap + entry) <= _ONE_LINE:
            lines[-1] = longer
        else:
            lines.append(entry)
    return lines


def _width(text: str) -> float:
    """In letters. A space takes about half of one, and a suit or an emoji over two."""
    return len(text) - text.count(" ") / 2 + 1.3 * len(_WIDE.findall(text))
