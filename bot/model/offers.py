"""What a reader may do at a table. The chat's keyboards and the live table's page both lay this out."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from bot.model import commands
from bot.model.commands import Command
from bot.model.lobby.lineup import SIDE_CHOICES, Lineup
from bot.model.phrase import Phrase, Text
from bot.model.seat import LEVELS, Done, Presence, Seat
from bot.model.stage import Stage
from bot.model.venue_id import PrivateVenue
from bot.model.view import TableView, VoteView, cards_from_others
from engine.cards import CARDS, Card
from engine.moves import Action, Move
from engine.rules import MIN_PLAYERS
from engine.state import Phase
from engine.view import View

Emphasis: TypeAlias = Literal["primary", "success", "danger"]


@dataclass(frozen=True, repr=False)
class Offer:
    command: Command
    label: Text
    emphasis: Emphasis | None = None
    chosen: bool = False
    usable: bool = True
    """If not, the command only says why. A keyboard shows it all the same, so that its keys keep their places."""


NEW_TABLE = Offer(commands.NewTable(), Phrase("button-new-table"), "success")
NEW_GAME = Offer(commands.ShowStartMenu(), Phrase("button-new-game"))
MY_GAMES = Offer(commands.ShowGames(commands.LATEST), Phrase("button-games"))
MY_COUNTS = Offer(commands.ShowFriends(0), Phrase("command-duraks"))


class Offers:
    """Each part is worked out when it is asked for, since a screen shows only some of them."""

    def __init__(self, table: TableView) -> None:
        self._table, self._id, self._seat = table, table.id, table.my_seat

    def main(self) -> list[Offer]:
        """What moves the table on, apart from cards."""
        table, seat = self._table, self._seat
        if table.cup:
            return self._in_the_championship()
        if table.stage is Stage.LOBBY:
            return self._in_the_lobby()
        if (round_ := table.cup_round) and not (table.stage.open and seat):
            more_to_come = table.stage.open and 0 < round_.number < round_.rounds and not table.options.rules.teams
            return [Offer(commands.Join(self._id), Phrase("button-next-round"))] * more_to_come
        if table.stage is Stage.FINISHED:
            return [Offer(commands.PlayAgain(self._id), Phrase("button-play-again"), "success")]
        if table.stage is Stage.CANCELLED and table.was_dealt and not (seat and seat.presence is Presence.KICKED):
            return [Offer(commands.PlayAnew(self._id), Phrase("button-play-again"), "success")]
        if table.game is None:
            return []
        if seat is None:
            return [Offer(commands.Join(self._id), Phrase("button-next-game"))]
        return [] if table.me in table.game.out else self._in_the_bout(table.game, seat)

    def asides(self) -> list[Offer]:
        """What comes and goes: the votes to join, coming back, and the review."""
        table, seat = self._table, self._seat
        offers = [offer for vote in table.votes if (seat or table.for_a_group) and (offer := self._agreement(vote))]
        if table.stage is Stage.PLAYING and table.game and seat and seat.presence.stand_in:
            come_back = Offer(commands.ComeBack(self._id), Phrase("button-come-back"), "primary")
            offers += [come_back] * (table.me not in table.game.out)
        if table.reviewable:
            offers.append(Offer(commands.AskForReview(self._id), Phrase("button-review")))
        return offers

    def card_uses(self) -> dict[Card, list[Offer]]:
        """What each card can do alone. A label tells a card's uses apart."""
        view, seat = self._table.game, self._seat
        if view is None or seat is None or seat.presence is Presence.LEFT:
            return {}
        if self._table.matches is not None:
            lined_up = [CARDS[card] for card in seat.answer.cards]
            line_up = {card: [self.play(Move(0, Action.ATTACK, (card,)))] for card in self._table.matches}
            return line_up | {card: [self._take_back(view, card)] for card in lined_up}
        uses: dict[Card, list[Offer]] = {}
        for move in view.moves:
            if len(move.played) == 1:
                uses.setdefault(move.played[0], []).append(self.play(move))
        return uses

    def sets(self) -> list[Move]:
        """The ways to put down several cards at once."""
        view, seat = self._table.game, self._seat
        if view is None or seat is None or seat.presence is Presence.LEFT or seat.answer.given:
            return []
        return [move for move in view.moves if len(move.played) > 1]

    def play(self, move: Move) -> Offer:
        assert self._table.game
        assert move.action in (Action.ATTACK, Action.BEAT, Action.TRANSFER)
        command = commands.Play(self._id, self._table.game.bout, move.action, move.cards)
        if move.action is Action.ATTACK:
            return Offer(command, Phrase("button-play", cards=move.cards), "success")
        return Offer(command, Phrase(f"button-{move.action}", card=move.cards[:1]), "success")

    def menu(self) -> list[Offer]:
        """What is rarely wanted. In a chat these are typed."""
        table, seat, id_ = self._table, self._seat, self._id
        menu = [Offer(commands.ShowTableRules(id_), Phrase("button-how-to-play")), self._count()]
        menu.append(Offer(commands.ShowTableGames(id_, commands.LATEST), MY_GAMES.label))
        if table.cup_round:
            menu[1] = Offer(commands.ShowStandings(id_), Phrase("button-standings"))
        if table.cup:
            may_end = seat and table.stage.open and table.cup.has_games_left
            return [*menu, Offer(commands.AskToCancel(id_), Phrase("button-end-cup"))] if may_end else menu
        if seat is None:
            menu.append(Offer(commands.AskWhichToWatch(id_), Phrase("button-watch")))
            return [*menu, NEW_GAME] if table.stage is Stage.PLAYING else menu
        if table.may_talk:
            muted = table.display.mutes_talk
            switch = commands.MySetting("talk", "on" if muted else "off")
            menu.append(Offer(switch, Phrase("switch-talk"), chosen=not muted))
        if not table.solo and (table.stage is Stage.PLAYING or table.may_manage):
            menu.append(Offer(commands.AskWhomToKick(id_), Phrase("command-kick")))
        if table.stage is not Stage.PLAYING:
            return menu + self.call_refusals()[1:]
        menu.append(Offer(commands.AskToCancel(id_), Phrase("command-cancel")))
        if seat.presence is Presence.LEFT or (table.game and table.me in table.game.out):
            return [*menu, NEW_GAME]
        return [*menu, Offer(commands.AskToLeave(id_), Phrase("button-leave-game"), "danger")]

    def way_out(self) -> list[Offer]:
        """From a table where no game is being played."""
        if self._table.stage is Stage.PLAYING:
            return []
        if self._seat and self._seat.presence is Presence.EXPECTED and self._table.stage.open:
            return self.call_refusals()[:1]
        if self._seat and self._table.stage.open:
            leave = Offer(commands.AskToLeave(self._id), Phrase("button-leave"))
            return [NEW_GAME, leave] if self._table.plan else [leave]
        return [NEW_GAME if self.main() else replace(NEW_GAME, emphasis="success")]

    def leave_lobby(self) -> Offer:
        return Offer(commands.Leave(self._id), Phrase("button-leave"))

    def leave_the_cup(self) -> list[Offer]:
        assert self._table.cup
        if not self._table.cup.has_games_left:
            return []
        called = self._seat and self._seat.presence is Presence.EXPECTED
        return self.call_refusals()[:1] if called else [self.leave_lobby()]

    def call_everyone(self) -> list[Offer]:
        anyone = self._table.group and self._table.lobby and self._table.lobby.has_regulars
        return [Offer(commands.CallEveryone(self._id), Phrase("button-call-everyone"))] if anyone else []

    def call_refusals(self) -> list[Offer]:
        """Not today, and then Don't call me, unless the reader asked to be called or nobody in particular calls."""
        offers = [Offer(commands.DeclineCall(self._id), Phrase("button-not-today"))]
        call = self._table.lobby and self._table.lobby.call
        if call and call.occasion not in ("roll_call", "table_ready") and (self._table.group or call.caller):
            offers.append(Offer(commands.StopCalls(self._id), Phrase("button-dont-call")))
        return offers

    def join(self) -> Offer:
        call = self._table.lobby and self._table.lobby.call
        label = Phrase("button-i-am-here" if call and call.had_sat_down else "button-join")
        return Offer(commands.Join(self._id), label, "success")

    def sides(self) -> list[Offer]:
        """In a lobby with partners."""
        table, seat = self._table, self._seat
        if table.lineup is None or table.is_waiting_list or (table.plan and not table.plan.starts_at):
            return []
        return [
            Offer(
                commands.ChooseSide(self._id, choice),
                Phrase("button-side", side=choice),
                chosen=seat is not None and seat.side == side,
            )
            for choice, side in SIDE_CHOICES.items()
        ]

    def deal_with_computers(self, lineup: Lineup) -> Offer:
        label = Phrase("button-deal-with-computers", count=lineup.missing)
        return Offer(commands.DealWithComputers(self._id), label, None if lineup.can_be_dealt else "primary")

    def replace_invite(self) -> Offer:
        return Offer(commands.ReplaceInvite(self._id), Phrase("button-new-link"))

    def computers(self) -> tuple[list[Offer], list[Offer]]:
        """Those that can be added to the lobby, and those that can be removed."""
        room = len(self._table.seats) < self._table.options.largest_table
        add = [
            Offer(
                commands.AddComputer(self._id, level), Phrase("button-add", name=Phrase(f"level-{level}")), usable=room
            )
            for level in LEVELS
        ]
        remove = [
            Offer(
                commands.RemoveComputer(self._id, player.level, player.number),
                Phrase("button-remove", name=self._table.name_of(seat)),
            )
            for seat, player in enumerate(self._table.players)
            if player.level
        ]
        return add, remove

    def _count(self) -> Offer:
        """Games against computers alone are in no count."""
        table = self._table
        if table.solo and table.group is None:
            return MY_COUNTS
        return Offer(commands.ShowTableCount(self._id, "tonight", 0), MY_COUNTS.label)

    def _in_the_championship(self) -> list[Offer]:
        table, seat = self._table, self._seat
        if table.stage is Stage.FINISHED:
            return [Offer(commands.PlayAnew(self._id), Phrase("button-play-again"), "success")]
        assert table.cup
        here = [each.player for each in table.seats if each.presence is Presence.HERE]
        has_room = table.cup.takes_latecomers or any(map(table.cup.may_yet_deal, table.cup.missing(here)))
        may_join = table.cup.has_games_left and (seat.presence is not Presence.HERE if seat else has_room)
        return [self.join()] * may_join

    def _in_the_lobby(self) -> list[Offer]:
        table, seat = self._table, self._seat
        if table.is_waiting_list or (table.plan and not table.plan.starts_at):
            return []
        join = self.join()
        may_deal = table.seated >= MIN_PLAYERS and not table.plan and not (table.lobby and table.lobby.calls_the_roll)
        deal = [Offer(commands.DealCards(self._id), Phrase("button-deal"), "primary")] * may_deal
        if lineup := table.lineup:
            deal = self._deals_for_partners(lineup) if may_deal or self._waits_alone() else []
        return [*deal, join] if table.for_a_group else deal if seat and seat.presence is Presence.HERE else [join]

    def _waits_alone(self) -> bool:
        """At a private table. In a group, one stray tap would close the lobby that the others are about to join."""
        table = self._table
        return len(table.seats) == 1 and isinstance(table.name.venue, PrivateVenue) and not table.plan

    def _deals_for_partners(self, lineup: Lineup) -> list[Offer]:
        label = Phrase("button-deal-pairs" if lineup.missing else "button-deal")
        deal = [Offer(commands.DealCards(self._id), label, "primary")] * lineup.can_be_dealt
        return [self.deal_with_computers(lineup)] * bool(lineup.missing) + deal

    def _in_the_bout(self, view: View, seat: Seat) -> list[Offer]:
        table, where, seen = self._table, (self._id, view.bout), cards_from_others(view)
        silent = seat.answer.done is Done.BY_SILENCE  # Their keys stay as they were until the bout goes on.
        take = Offer(commands.Unusable(*where, Action.TAKE), Phrase("button-take"), usable=False)
        if table.may(Action.TAKE):
            take = Offer(commands.TakeOrDone(*where, seen, Action.TAKE), take.label, "danger")
        elif table.countdown or silent:
            take = Offer(commands.Wait(*where), Phrase("button-wait"))
        label = Phrase("button-done" if view.phase is Phase.THROW_IN else "button-pass")
        if seat.answer.done and not silent:
            done = Offer(commands.TakeBackDone(*where), label, chosen=True, usable=seat.answer.done is not Done.FINAL)
        elif table.may(Action.DONE):
            done = Offer(commands.TakeOrDone(*where, seen, Action.DONE), label, "primary")
        elif table.matches is not None:
            done = Offer(commands.DoneAhead(*where), label)
        else:
            done = Offer(commands.Unusable(*where, Action.DONE), label, usable=False)
        hint = Offer(commands.AskForHint(*where), Phrase("button-hint"), usable=bool(view.moves))
        offers = [take, hint, done] if table.solo else [take, done]
        left = seat.presence is Presence.LEFT
        return [Offer(offer.command, offer.label, usable=False) for offer in offers] if left else offers

    def _take_back(self, view: View, card: Card) -> Offer:
        return Offer(commands.TakeBack(self._id, view.bout, card), Phrase("button-back"), "primary", chosen=True)

    def _agreement(self, vote: VoteView) -> Offer | None:
        if vote.against is None:
            label = Phrase("button-end-cup" if self._table.cup else "button-agree-cancel")
            return Offer(commands.Cancel(self._id), label, usable=not vote.mine)
        user = self._table.seats[vote.against].user
        if user is None or vote.against == self._table.me:
            return None
        label = Phrase("button-remove", name=self._table.name_of(vote.against))
        return Offer(commands.Kick(self._id, user), label, usable=not vote.mine)
