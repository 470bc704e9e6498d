"""A table is one of three immutable values, and is stored whole.

    Lobby --lobby.dealing.deal--> GameTable --results.closing.close--> ClosedTable

A lobby can be closed without a game too.
"""

from typing import TypeAlias

from bot.model.lobby.lobby import Lobby
from bot.model.play.game_table import GameTable
from bot.model.results.closed_table import ClosedTable

Table: TypeAlias = Lobby | GameTable | ClosedTable
