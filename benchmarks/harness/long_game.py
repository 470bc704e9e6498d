"""A finished game of any length, in the archive of a running bot."""

import contextlib
import json
import sqlite3
from random import Random

from benchmarks.harness.club import Club
from benchmarks.harness.stage import Stage, eventually
from bot.tools.sandbox import User
from engine.deal import Deal
from engine.moves import Action
from engine.players.review import reviewable
from engine.players.simple import lowest
from engine.record import Record
from engine.rules import Rules
from engine.view import View

_PEOPLE = 3
"""The fewest who can pass cards round for ever."""


async def archive(stage: Stage, moves: int) -> tuple[str, User]:
    """Returns its table and its durak. Three people play a real game, whose record is then replaced."""
    club = Club(stage, pace=0, people=_PEOPLE)
    await club.deal(pictures=False)
    with contextlib.closing(sqlite3.connect(stage.database)) as database, database:
        lost = "SELECT game_id, seat, user_id FROM results WHERE durak = 1"
        table, seat, durak = await eventually(lambda: database.execute(lost).fetchone())
        stage.crowd.resting = True
        database.execute("UPDATE games SET record = ? WHERE id = ?", (json.dumps(_lost_by(seat, moves).write()), table))
    return table, next(user for user in club.users if user.id == durak)


def _lost_by(seat: int, moves: int) -> Record:
    """For that many moves every attack is one card, and is taken. Then they play it out."""
    random = Random(1)
    while True:
        deal = Deal.shuffled(Rules(), _PEOPLE, random)
        game, made = deal.start(), 0
        while not game.result:
            view = View.of(game, game.to_act)
            stalling = [move for move in view.moves if move.action in (Action.TAKE, Action.DONE) and made < moves]
            game, made = game.apply(stalling[0] if stalling else lowest(view)), made + 1
        record = Record.of(deal, game, salt="0")
        if made >= moves and reviewable(record, seat):
            return record
