"""The one way from a table to what people see of it."""

from functools import lru_cache

from bot.tables import play, talk, throwing, votes
from bot.tables.display import BOARD, Display
from bot.tables.seat import Presence, Seat
from bot.tables.stage import Stage
from bot.tables.table import Table
from bot.tables.venue import GroupVenue
from bot.tables.view import TableView, VoteView
from engine.players.review import reviewable

_plain_seat = lru_cache(maxsize=4096)(Seat)


class Snapshot:
    """One version of a table, which gives out nothing but views."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.id, self.version, self.redraws = table.id, table.version, table.redraws
        self.stage, self.group = table.stage, table.group
        self.topic = table.venue.topic if isinstance(table.venue, GroupVenue) else 0
        self.board_order = (-table.dealt_at, table.number)
        """Sorts a venue's games, the one whose message is lowest in the chat first."""
        self.users_by_seat = [seat.user for seat in table.seats]
        self._waiting_for = [self.users_by_seat[index] for index in throwing.waiting_for(table)]

    @property
    def chats(self) -> set[int]:
        """The table's group and everyone with a seat. A person's chat has the person's id."""
        return {chat for chat in (self.group, *self.users_by_seat) if chat}

    @property
    def peeking(self) -> list[int]:
        """Who has their hand open inside the group."""
        return [user for user, display in self._table.displays.items() if display.peek]

    def waits_for(self, user: int) -> bool:
        return user in self._waiting_for

    def view(self, user: int | None) -> TableView:
        """As `user` sees it. Nobody, and anyone without a seat, sees what the group does."""
        table, match = self._table, self._table.match
        me = table.index_of(user) if user else None
        reader = user if user and me is not None else BOARD
        my_turn = table.turn if self.waits_for(reader) else None
        lost = me is not None and table.stage is Stage.FINISHED and table.game.result and table.game.result.durak == me
        answers = me is not None and play.answers_instead(table, me)
        return TableView(
            id=table.id,
            venue=table.venue,
            title=table.title,
            topic=table.topic,
            number=table.number,
            stage=table.stage,
            options=table.options,
            invite=table.invite,
            announced=table.announced,
            deals_itself=table.deals_itself,
            awaits_others=table.awaits_others,
            opener=table.index_of(table.opener) if table.opener else None,
            seats=tuple(seat if index == me else _public(seat) for index, seat in enumerate(table.seats)),
            me=me,
            display=table.displays.get(reader) or Display(),
            game=throwing.view_of(table, me) if match else None,
            seal=match.record["seal"] if match else "",
            my_turn=my_turn,
            turn_began=table.since,
            asked=answers and table.asking,
            matches=throwing.matches(table.game, me) if answers and me is not None else None,
            talk=talk.recent(table) if me is not None else (),
            all_away=table.stage is Stage.PLAYING and table.all_away,
            votes=tuple(VoteView(vote.against, len(vote.voters), votes.needed(table)) for vote in table.votes),
            carried=tuple(vote for vote in table.carried if vote.called_by == me),
            counts=table.counts,
            reviewable=bool(lost and match and reviewable(match.replayed)),
        )


def _public(seat: Seat) -> Seat:
    """A time-out can betray that someone was asked to throw in, and so held a match."""
    unseen = seat.presence is Presence.AWAY and not seat.stand_in_shown
    return _plain_seat(seat.player, Presence.HERE if unseen else seat.presence, seat.stand_in_shown)
