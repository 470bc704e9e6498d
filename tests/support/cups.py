"""Whole championships of the pure model, with short games and people who do as they please."""

from dataclasses import dataclass, field, replace
from random import Random

from bot.model import erasing
from bot.model.cup.championship import BREATHER, Championship
from bot.model.lobby import cup_lobby, seat_plan, seating
from bot.model.lobby.lobby import Lobby
from bot.model.options import Options, Timing
from bot.model.people import Person, fingerprint
from bot.model.play.game_table import GameTable
from bot.model.play.recorded_game import RecordedGame
from bot.model.results.closed_table import ClosedTable, Ending
from bot.model.results.closing import close
from bot.model.seat import Player, Presence
from bot.model.stage import LobbyState, Stage
from bot.model.venue_id import GroupVenue
from engine.cards import deck
from engine.deal import Deal

_TIMING = Timing(default_pace=60)


@dataclass
class Evening:
    """`unrest` is the chance that someone does something out of the ordinary, each time that they could."""

    people: int
    options: Options
    random: Random
    unrest: float = 0.0
    games: dict[str, ClosedTable] = field(default_factory=dict)
    """As they ended, before any erasure."""
    happened: set[str] = field(default_factory=set)
    now: float = 0.0

    def play(self) -> Championship:
        venue, state = GroupVenue(-1), LobbyState.OPEN
        lobby = Lobby(id="0" * 12, venue=venue, options=self.options, since=0, state=state, invite="")
        for user in range(1, self.people + 1):
            lobby = self._sit(lobby, user)
        tables = seat_plan.plan(lobby.seated, self.options, [])
        lobby = cup_lobby.begin(lobby, tables)
        while True:
            lobby, games = cup_lobby.deal(lobby, tables, series="", now=self.now, date=0)
            for game in games:
                lobby = self._between_games(cup_lobby.after_a_game(lobby, self._end(game), _TIMING, self.now))
            self.now += BREATHER
            over = cup_lobby.is_over(lobby, self.now)
            if over or not cup_lobby.is_ready(lobby, self.now):
                self.happened |= set() if over else {"too few came back"}
                cup = cup_lobby.ended(lobby, lobby.seats if over else lobby.seated).cup
                assert cup
                return cup
            tables = cup_lobby.next_tables(lobby)

    def _happens(self, what: str, rarity: int = 1) -> bool:
        if happens := self.random.random() < self.unrest / rarity:
            self.happened.add(what)
        return happens

    def _sit(self, lobby: Lobby, user: int) -> Lobby:
        return seating.sit(lobby, Person(user, f"Player {user}", "en"), self.now, follows_lobby=False)

    def _end(self, table: GameTable) -> ClosedTable:
        """From a card or two each, which makes many draws."""
        rules, seats = table.options.rules, range(len(table.seats))
        cards = iter(self.random.sample(deck(rules.deck), 2 * len(seats)))
        size = self.random.randint(1, 2)
        hands = tuple(tuple(next(cards) for _ in range(size)) for _ in seats)
        game = RecordedGame.begin(Deal(rules, hands, (), hands[0][0], 0))
        ending: Ending = Stage.FINISHED
        while game.position.result is None and ending is Stage.FINISHED:
            game = game.after(self.random.choice(game.position.legal_moves()))
            ending = Stage.CANCELLED if not game.position.result and self._happens("cancelled", 10) else ending
        for index in seats:
            presence = next((each for each in Presence if each.stand_in and self._happens(each, 3)), Presence.HERE)
            table = table.with_seat(index, replace(table.seats[index], presence=presence, tapped_at=self.now))
        self.games[table.id] = close(replace(table, game=game), ending)
        return self.games[table.id]

    def _between_games(self, lobby: Lobby) -> Lobby:
        assert lobby.cup
        user = self.random.randint(1, self.people + 3)
        for what, go in (("erased", erasing.erase), ("left", seating.remove)):
            if lobby.is_seated(user) and self._happens(what):
                rest = go(lobby, user, self.now)
                assert isinstance(rest, Lobby)
                return rest
        welcome = lobby.cup.admits(Player(user)) and seating.has_seat_to_keep(lobby, user)
        if welcome and fingerprint(user) not in (*lobby.kicked, *lobby.erased) and self._happens("joined"):
            lobby = self._sit(lobby, user)
        for call in lobby.calls:
            lobby = self._sit(lobby, call.user) if self.random.random() < 0.5 else lobby
        return cup_lobby.cut_short(lobby) if self._happens("cut short", 10) else lobby
