"""Every change of a table's stage.

    open_lobby -> LOBBY --deal--> PLAYING --finish--> FINISHED

From LOBBY or PLAYING, `cancel` and `expire` close the table uncounted. `service.finishing` decides that a game is over.
"""

import secrets
from dataclasses import replace
from random import SystemRandom

from bot.tables import play
from bot.tables.match import Match
from bot.tables.options import Options
from bot.tables.refusal import Refusal
from bot.tables.seat import Player, Seat
from bot.tables.stage import Stage
from bot.tables.stats import Count
from bot.tables.table import Table
from bot.tables.venue import PrivateVenue, Venue
from engine.deal import Deal

ID_LENGTH = 12


def open_lobby(venue: Venue | None, options: Options, now: float) -> Table:
    """Without a venue, the table starts a private one."""
    id_ = _new_id()
    return Table(id_, venue or PrivateVenue(id_), options, invite="", since=now)


def open_beside(lobby: Table) -> Table:
    """Another table, for a lobby that holds more than one."""
    return replace(lobby.copy(), id=_new_id(), version=0, known_members=())


def deal(table: Table, seats: list[Seat], last_durak: Player | None, now: float) -> None:
    table.require(Stage.LOBBY)
    leader = None
    if last_durak and table.options.next_lead == "after_durak":
        after = (index + 1 for index, seat in enumerate(seats) if seat.player.identity == last_durak.identity)
        leader = next((index % len(seats) for index in after), None)
    table.stage, table.seats, table.opener = Stage.PLAYING, seats, None
    table.deals_itself, table.awaits_others, table.announced = False, False, True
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
    table.stage, table.votes, table.talk, table.kicked, table.erased = stage, (), (), (), ()


def _new_id() -> str:
    return secrets.token_hex(ID_LENGTH // 2)
