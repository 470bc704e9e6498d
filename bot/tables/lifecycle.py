"""Every change of a table's stage.

    open_lobby -> LOBBY --deal--> PLAYING --finish--> FINISHED

From LOBBY or PLAYING, `cancel` and `expire` close the table uncounted. `service.finishing` decides that a game is over.
"""

import secrets
from random import SystemRandom

from bot.tables import play
from bot.tables.match import Match
from bot.tables.options import Options
from bot.tables.refusal import Refusal
from bot.tables.seat import Player
from bot.tables.stage import Stage
from bot.tables.stats import Count
from bot.tables.table import Table
from bot.tables.venue import GroupVenue, PrivateVenue
from engine.deal import Deal
from engine.rules import MIN_PLAYERS

ID_LENGTH = 12


def open_lobby(venue: GroupVenue | PrivateVenue | None, options: Options, now: float) -> Table:
    """Without a venue, the table starts a private one."""
    id_ = secrets.token_hex(ID_LENGTH // 2)
    return Table(id_, venue or PrivateVenue(id_), options, invite=id_ + secrets.token_hex(16), since=now)


def deal(table: Table, series: str, last_durak: Player | None, now: float) -> None:
    table.require(Stage.LOBBY)
    seats = table.seated
    if len(seats) < MIN_PLAYERS:
        raise Refusal("too-few-players")
    leader = None
    if last_durak and table.options.next_lead == "after_durak":
        after = (index + 1 for index, seat in enumerate(seats) if seat.player.identity == last_durak.identity)
        leader = next((index % len(seats) for index in after), None)
    table.stage, table.seats, table.series = Stage.PLAYING, seats, series
    table.opener, table.known_members = None, ()
    table.match = Match.begin(Deal.shuffled(table.options.rules, len(seats), SystemRandom(), leader))
    play.begin_turn(table, now)


def finish(table: Table, series_counts: tuple[Count, ...]) -> None:
    assert table.game.result, "the game is not over"
    _close(table, Stage.FINISHED)
    table.counts = series_counts


def cancel(table: Table) -> None:
    _close(table, Stage.CANCELLED)


def expire(table: Table) -> None:
    _close(table, Stage.EXPIRED)


def _close(table: Table, stage: Stage) -> None:
    if not table.stage.open:
        raise Refusal("table-closed")
    table.stage, table.votes, table.talk = stage, (), ()
