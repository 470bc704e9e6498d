"""A game told in words, as one seat or an onlooker sees it. The hand and the board are built from these."""

from html import escape

from bot.chat.callbacks import Cancel, Kick
from bot.chat.screens.content import Button, button
from bot.chat.screens.names import names
from bot.chat.screens.picture_spec import PictureSpec, Role, SeatSpec
from bot.i18n import Words
from bot.tables.people import COMPUTER_MARK
from bot.tables.stats import epaulettes
from bot.tables.view import TableView
from engine.cards import Card
from engine.moves import Action, Move
from engine.state import BoutEnd, Phase

_ONE_LINE = 34
"""About as many characters as fit across a phone."""
_VOTES_SHOWN = 2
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
            role = self._role(index)
            gap = ": " if name[-1].isdigit() else " "  # "Easy 2 6" would read as one number.
            entry = _SIGNS[role] + name + ("" if role is Role.OUT else f"{gap}{self.view.counts[index]}")
            entries.append(
                f"{entry} · {self.words.plain('stand-in')}" if seat.stand_in_shown and role is not Role.OUT else entry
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
                lines += [self.about("news-out", seat) for seat in reversed(event.out)]
                cards = sum(1 + (answer is not None) for _, answer in event.pairs)
                lines.append(self.about("news-took" if event.taken else "news-beaten", event.defender, count=cards))
            elif age < len(present) and event.action is not Action.TAKE:
                lines.append(self._move(event, leads=age == len(present) - 1))
        return lines[:most][::-1]

    def waiting_for(self) -> str:
        """Whose turn it is, for those whose turn it is not."""
        view = self.view
        if self.table.all_away:
            return self.words.html("status-all-away")
        if view.phase is Phase.LEAD:
            return self.words.html("status-lead", name=self.names[view.attacker])
        return self.about(f"status-{view.phase}", view.defender)

    def votes(self) -> tuple[list[str], tuple[Button, ...]]:
        """The latest open votes, and a button to agree to each."""
        table, words = self.table, self.words
        lines, buttons = [], []
        for vote in table.votes[-_VOTES_SHOWN:]:
            if vote.against is None:
                lines.append(words.html("vote-cancel", votes=vote.votes, needed=vote.needed))
                if vote.votes + 1 >= vote.needed:
                    lines.append(words.html("vote-next-decides"))
                buttons.append(button(words.plain("button-agree-cancel"), Cancel(table.id)))
            else:
                name, user = self.names[vote.against], table.seats[vote.against].user
                lines.append(words.html("vote-kick", name=name, votes=vote.votes, needed=vote.needed))
                if user and vote.against != table.me:
                    buttons.append(button(words.plain("button-remove", name=name), Kick(table.id, user)))
        return lines, tuple(buttons)

    def seal(self) -> str:
        return self.words.html("seal", seal=self.table.seal)

    def picture(self) -> PictureSpec:
        view, words = self.view, self.words
        seats = []
        for index, seat in enumerate(self.table.seats):
            role = self._role(index)
            key = f"role-{role.name.lower()}"
            if role is Role.DEFENDER and view.phase is Phase.TAKING:
                key = "role-taking"
            elif role is Role.WAITING:
                key = "stand-in" if seat.stand_in_shown else ""
            seats.append(
                SeatSpec(
                    name=self.names[index].removeprefix(f"{COMPUTER_MARK} "),
                    cards=view.counts[index],
                    role=role,
                    label=words.plain(key) if key else "",
                    acting=index == view.to_act,
                    computer=not seat.player.is_person or seat.stand_in_shown,
                )
            )
        labels = words.plain("label-stock"), words.plain("label-discards")
        return PictureSpec(
            tuple(seats),
            view.table,
            view.trump_card,
            view.stock,
            len(view.discards),
            words.ranks,
            *labels,
            epaulettes=epaulettes(view),
        )

    def _role(self, seat: int) -> Role:
        view = self.view
        if view.result and seat == view.result.durak:
            return Role.DURAK
        if seat in view.out:
            return Role.OUT
        if view.result:
            return Role.WAITING
        return {view.attacker: Role.ATTACKER, view.defender: Role.DEFENDER}.get(seat, Role.WAITING)

    def _move(self, move: Move, *, leads: bool) -> str:
        kind = "lead" if leads and move.action is Action.ATTACK else move.action
        target = self.words.card(move.cards[0]) if move.cards else ""
        return self.words.html(
            f"news-{kind}", name=self.names[move.seat], cards=self.words.cards(move.played), target=target
        )
