"""The one way from a table to what people see of it."""

from collections.abc import Hashable
from functools import lru_cache, partial

from bot.model.lobby import roll_call
from bot.model.lobby.lobby import Lobby
from bot.model.phrase import TableName
from bot.model.play import talk, throwing, turns, votes
from bot.model.play.game_table import GameTable
from bot.model.results.closed_table import ClosedTable
from bot.model.results.replay import last_cards
from bot.model.seat import Player, Presence, Seat
from bot.model.stage import Stage
from bot.model.table import Table
from bot.model.venue_id import GroupVenue, public_chat_of
from bot.model.view import LobbyView, TableView, VoteView
from engine.players.review import reviewable
from engine.view import View


class Snapshot:
    """One version of a table, which gives out nothing but views."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.id, self.version, self.redraws = table.id, table.version, table.redraws
        self.stage, self.venue, self.group = table.stage, table.venue, table.group
        self.public_chat = public_chat_of(table.venue)
        self.topic = table.venue.topic if isinstance(table.venue, GroupVenue) else 0
        self.users_by_seat = [seat.user for seat in table.seats]
        self.follows = games_before(table)
        self.cup_id = None if isinstance(table, Lobby) or table.cup_round is None else table.cup_round.cup
        """Of the championship that this game is a part of."""
        self.calls_without_a_seat = _calls_without_a_seat(table) if isinstance(table, Lobby) and table.calls else {}
        """By chat, all that such a call shows. There may be hundreds, so each is drawn only when this changes."""
        playing = table if isinstance(table, GameTable) else None
        self.board_order = (-playing.dealt_at, playing.number) if playing else (0.0, 0)
        """Sorts a venue's games, the one whose message is lowest in the chat first."""
        self._waiting_for = [table.seats[index].user for index in throwing.waiting_for(playing)] if playing else []

    @property
    def chats(self) -> set[int]:
        """The table's public chat and everyone with a seat. A person's chat has the person's id."""
        return {chat for chat in (self.public_chat, *self.users_by_seat) if chat}

    def waits_for(self, user: int) -> bool:
        return user in self._waiting_for

    def resting_hand(self, user: int) -> Hashable | None:
        """While a page has the lease on their hand in a game: all that their chat's messages then depend on."""
        table, seat = self._table, self._table.seat_of(user)
        if not (isinstance(table, GameTable) and seat and seat.display.at_live_table) or seat.presence.gone:
            return None
        players = tuple(each.player for each in table.seats)
        return name_of(table), players, table.passed_votes, table.redraws, seat.presence, seat.display

    def view(self, user: int | None) -> TableView:
        """As `user` sees it, or with None a whole group. Anyone without a seat sees what the group does."""
        table = self._table
        me = table.index_of(user) if user else None
        view = partial(
            TableView,
            id=table.id,
            name=name_of(table),
            stage=table.stage,
            options=table.options,
            seats=tuple(
                seat if index == me else _plain_seat(seat.player, seat.presence, seat.side)
                for index, seat in enumerate(table.seats)
            ),
            me=me,
            for_a_group=user is None,
            display=table.board if me is None else table.seats[me].display,
            cup_round=None if isinstance(table, Lobby) else table.cup_round,
        )
        if isinstance(table, Lobby):
            opener = table.index_of(table.opener) if table.opener else None
            newcomer = table.index_of(table.newcomer) if table.newcomer and user == table.opener else None
            lobby = LobbyView(
                table.state,
                table.link,
                opener,
                roll_call.was_asked_for(table),
                newcomer,
                table.call_to(user or 0),
                waits_at_most=None if table.deals_at is None else roll_call.longest_wait(table),
                deals_at=table.deals_at,
                has_regulars=table.has_regulars or bool(table.follows),
                awaits_a_guest=any(call.occasion == "invitation" for call in table.calls),
            )
            if cup := table.cup:  # Latecomers are listed at once.
                cup = (cup.entering if cup.has_rounds_left else cup.named_as)([seat.player for seat in table.seats])
                return view(lobby=lobby, was_dealt=False, cup=cup, votes=_votes(table, user))
            return view(
                lobby=lobby, options=table.shown_options, was_dealt=False, plan=table.plan, time_came=table.time_came
            )
        passed_votes = tuple(vote for vote in table.passed_votes if vote.called_by == me)
        if isinstance(table, GameTable):
            answers = me is not None and turns.answers_instead(table, me)
            waited_for = user is not None and self.waits_for(user)
            counts_down = waited_for and me is not None and throwing.on_countdown(table, me)
            return view(
                game=throwing.view_of(table, me),
                seal=table.game.seal,
                my_turn=table.turn if waited_for else None,
                turn_began=table.since,
                epoch=table.epoch,
                countdown=table.countdown if counts_down else None,
                asked=me in throwing.asked(table),
                matches=throwing.may_add(table, me) if answers and me is not None else None,
                talk=talk.shown(talk.recent(table)) if me is not None else (),
                may_talk=me is not None and not table.solo,
                all_away=table.all_away,
                votes=_votes(table, user),
                passed_votes=passed_votes,
            )
        if table.game is None or table.stage is not Stage.FINISHED:
            return view(was_dealt=table.was_dealt, why_closed=table.why, cup=table.cup, passed_votes=passed_votes)
        return view(
            game=View.of(table.game.position, me),
            seal=table.game.seal,
            passed_votes=passed_votes,
            talk=talk.shown(table.talk) if me is not None else (),
            may_talk=me is not None and table.talk_until is not None,
            amended=table.amended,
            last_cards=last_cards(table.game.position),
            counts=table.counts,
            last_month=table.last_month,
            reviewable=me is not None and reviewable(table.game.record, me),
        )


def games_before(table: Table) -> tuple[str, ...]:
    """The finished games whose players were called to a lobby, or a championship's latest round."""
    if isinstance(table, ClosedTable) and table.cup:
        return tuple(game.table for game in ((table.cup.final,) if table.cup.final else table.cup.played[-1]))
    return table.follows if isinstance(table, Lobby) else ()


def name_of(table: Table) -> TableName:
    return TableName(table.venue, table.title, table.topic, 0 if isinstance(table, Lobby) else table.number)


def _votes(table: Lobby | GameTable, user: int | None) -> tuple[VoteView, ...]:
    return tuple(
        VoteView(vote.against, *votes.tally(table, vote.against, vote.voters), user in vote.voters)
        for vote in table.votes
    )


def _calls_without_a_seat(lobby: Lobby) -> dict[int, Hashable]:
    seated, name = {seat.user for seat in lobby.seats}, name_of(lobby)
    return {call.user: (call, name, lobby.plan) for call in lobby.calls if call.user not in seated}


@lru_cache(maxsize=4096)
def _plain_seat(player: Player, presence: Presence, side: int | None) -> Seat:
    return Seat(player, presence, side=side)
