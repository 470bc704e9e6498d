"""A venue: a group, one of its topics, or a private table with its rematches.

It has up to five games, and one lobby for the next. While games run, that lobby may be only a waiting list.
Lobbies that are set for later stand apart from all those, and so does that of a championship under way.
"""

from dataclasses import dataclass, replace

from bot.model.lobby.lobby import Lobby
from bot.model.people import fingerprint
from bot.model.play.game_table import GameTable
from bot.model.seat import Player
from bot.model.venue_id import VenueId


@dataclass(frozen=True, repr=False)
class Venue:
    id: VenueId
    lobby: Lobby | None
    games: tuple[GameTable, ...]
    """Oldest first."""
    plans: tuple[Lobby, ...] = ()
    """The lobbies that are set for later, soonest first."""
    cup: Lobby | None = None

    def as_it_will_be(self, table_id: str) -> "Venue":
        """For someone who sits down at that table: if it stands apart, today's tables are in nobody's way.

        A championship's games stand for its lobby.
        """
        apart = {lobby.id: lobby for lobby in self.plans}
        apart |= dict.fromkeys((self.cup.id, *self.cup.follows), self.cup) if self.cup else {}
        return Venue(self.id, apart[table_id], ()) if table_id in apart else self

    def or_its_cup(self) -> "Venue":
        """For someone who names no table. They mean the open lobby if there is one."""
        return self.as_it_will_be(self.cup.id) if self.cup and not self.announced_lobby else self

    def without_its_cup(self) -> "Venue":
        return replace(self, games=tuple(game for game in self.games if not game.cup_round), cup=None)

    @property
    def tables(self) -> tuple[Lobby | GameTable, ...]:
        return (*self.games, self.lobby) if self.lobby else self.games

    @property
    def announced_lobby(self) -> Lobby | None:
        return self.lobby if self.lobby and not self.lobby.is_waiting_list else None

    @property
    def playing(self) -> set[int]:
        """Who will be called to the next lobby, and has no seat in it yet."""
        users = {user for game in self.games for user in game.users if game.is_seated(user)}
        return {user for user in users if not (self.lobby and self.lobby.seat_of(user))}

    def busy_at(self, user: int) -> GameTable | Lobby | None:
        """The game that `user` has neither left nor gone out of, or else the championship that will deal them in.

        Nobody plays two games at one venue, so either keeps them out of its lobby.
        """
        for game in self.games:
            if game.is_seated(user) and game.index_of(user) not in game.position.round.out:
                return game
        entered = self.cup and self.cup.is_seated(user) and self.cup.cup
        return self.cup if entered and entered.may_yet_deal(Player(user)) else None

    def keeps_out(self, user: int) -> bool:
        """A kick holds for as long as its lobby or game is open."""
        return any(fingerprint(user) in table.kicked for table in self.tables)

    def knows_as_member(self, user: int) -> bool:
        return any(user in table.known_members for table in self.tables)

    def has_called_players_of(self, game_id: str) -> bool:
        return any(game_id in table.follows for table in self.tables)
