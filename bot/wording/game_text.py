"""A game told in words, as one seat or an onlooker sees it. The hand, the board and the page are built from these."""

from html import escape

from bot.i18n import Words
from bot.model.play.role import Role, role_of
from bot.model.view import TableView, VoteView
from bot.wording.names import names
from engine.cards import Card
from engine.moves import Action, Move
from engine.state import BoutEnd, Phase

_ONE_LINE = 34
"""About as many characters as fit across a phone."""
_SIGNS = {Role.ATTACKER: "⚔️ ", Role.DEFENDER: "🛡 ", Role.OUT: "✅ ", Role.DURAK: "🃏 ", Role.WAITING: ""}


def pair_text(attack: Card, answer: Card | None, unbeaten: str | None, words: Words) -> str:
    beaten_by = unbeaten if answer is None else words.card(answer)
    return f"{words.card(attack)} ← {beaten_by}" if beaten_by else words.card(attack)


class GameText:
    def __init__(self, table: TableView, words: Words) -> None:
        assert table.game
        self.table, self.view, self.words = table, table.game, words
        self.names = names(table.players, words)

    def about(self, key: str, seat: int, /, **arguments: str | int) -> str:
        """A sentence about a seat, which may be the reader's own."""
        who = "you" if seat == self.view.seat else "other"
        return self.words.html(key, who=who, name=self.names[seat], **arguments)

    def piles(self) -> str:
        view = self.view
        trump = self.words.card(view.trump_card)
        return self.words.html("piles", trump=trump, stock=view.stock, discards=len(view.discards))

    def players(self, *, one_line: bool = False) -> str:
        entries = []
        for index, seat in enumerate(self.table.seats):
            name = self.words.plain("you") if index == self.view.seat else self.names[index]
            role = role_of(self.view, index)
            gap = ": " if name[-1].isdigit() else " "  # "Easy 2 6" would read as one number.
            entry = _SIGNS[role] + name + ("" if role is Role.OUT else f"{gap}{self.view.counts[index]}")
            entries.append(
                f"{entry} · {self.words.plain('stand-in')}"
                if seat.presence.stand_in and role is not Role.OUT
                else entry
            )
        line = "   ".join(entries)
        return escape(line if one_line or len(line) <= _ONE_LINE else "\n".join(entries))

    def pairs(self) -> list[str]:
        return [pair_text(attack, answer, "?", self.words) for attack, answer in self.view.table]

    def last_bout(self) -> str:
        """The bout just ended, until the next lead is answered."""
        end = self.view.last_bout
        if end is None or len(self.view.this_bout) > 1:
            return ""
        cards = " · ".join(pair_text(attack, answer, None, self.words) for attack, answer in end.pairs)
        shed = self.words.html("last-shed", cards=self.words.cards([card for _, card in end.shed])) if end.shed else ""
        return "\n".join(filter(None, [self.words.html("last-bout", cards=cards), shed]))

    def news(self, most: int) -> list[str]:
        """What happened since the reader's own last move. Only the present bout is told card by card."""
        lines: list[str] = []
        present = self.view.this_bout
        for age, event in enumerate(reversed(self.view.history)):
            if len(lines) >= most or (isinstance(event, Move) and event.seat == self.view.seat):
                break
            if isinstance(event, BoutEnd):
                lines += reversed(self.bout_end(event))
            elif age < len(present) and event.action is not Action.TAKE:
                lines.append(self.move(event, leads=age == len(present) - 1))
        return lines[:most][::-1]

    def waiting_for(self) -> str:
        """Whose turn it is, for those whose turn it is not."""
        view = self.view
        if self.table.all_away:
            return self.words.html("status-all-away")
        if view.phase is Phase.LEAD:
            return self.words.html("status-lead", name=self.names[view.attacker])
        return self.about(f"status-{view.phase}", view.defender)

    def seal(self) -> str:
        return self.words.html("seal", seal=self.table.seal)

    def move(self, move: Move, *, leads: bool) -> str:
        kind = "lead" if leads and move.action is Action.ATTACK else move.action
        target = self.words.card(move.cards[0]) if move.cards else ""
        return self.words.html(
            f"news-{kind}", name=self.names[move.seat], cards=self.words.cards(move.played), target=target
        )

    def bout_end(self, end: BoutEnd) -> list[str]:
        cards = sum(1 + (answer is not None) for _, answer in end.pairs)
        ended = self.about("news-took" if end.taken else "news-beaten", end.defender, count=cards)
        return [ended, *(self.about("news-out", seat) for seat in end.out)]

    def role(self, seat: int) -> str:
        """In a word, or nothing."""
        role = role_of(self.view, seat)
        if role is Role.WAITING:
            return self.words.plain("stand-in") if self.table.seats[seat].presence.stand_in else ""
        taking = role is Role.DEFENDER and self.view.phase is Phase.TAKING
        return self.words.plain("role-taking" if taking else f"role-{role.name.lower()}")

    def vote(self, vote: VoteView) -> list[str]:
        tally = {"votes": vote.votes, "needed": vote.needed}
        if vote.against is not None:
            return [self.words.html("vote-kick", name=self.names[vote.against], **tally)]
        decides = [self.words.html("vote-next-decides")] if vote.votes + 1 >= vote.needed else []
        return [self.words.html("vote-cancel", **tally), *decides]
