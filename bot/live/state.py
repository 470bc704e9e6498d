"""All that a page shows, from its reader's `TableView`."""

from typing import NamedTuple

from bot.i18n import Words
from bot.live import game_frames
from bot.live.frames import Json, button, plain
from bot.model.commands import AskForReview
from bot.model.offers import Offers
from bot.model.options import Timing
from bot.model.play.role import Role, role_of
from bot.model.results.stats import epaulettes
from bot.model.seat import Presence
from bot.model.stage import Stage
from bot.model.view import LONGEST_REMARK, TableView
from bot.wording import prompts, results
from bot.wording.game_text import GameText
from bot.wording.names import names, table_name
from bot.wording.rules import game_name, open_passing
from engine.state import Phase


class Countdown(NamedTuple):
    seat: int | None
    began: float
    total: float

    def at(self, now: float) -> Json:
        return {"seat": self.seat, "left": round(max(0, self.began + self.total - now), 1), "total": self.total}


class _Shown(NamedTuple):
    """What depends on the stage."""

    stage: str
    prompt: str
    seats: list[Json]
    notices: tuple[str, ...] = ()
    game: Json | None = None
    result: Json | None = None


def state(table: TableView, words: Words, timing: Timing) -> Json:
    """Without its events and its clock."""
    if table.stage is Stage.PLAYING:
        shown = _playing(GameText(table, words))
    elif table.stage is Stage.FINISHED:
        shown = _finished(GameText(table, words))
    elif table.stage is Stage.LOBBY:
        advice, notice = words.html(prompts.lobby_advice(table)), open_passing(table.options, words, timing)
        shown = _Shown("lobby", plain(advice), _seats_without_a_game(table, words), (plain(notice),) if notice else ())
    else:
        shown = _Shown("closed", plain(results.called_off(table, words)), _seats_without_a_game(table, words))
    offers = Offers(table)
    # The result has its own way to the review.
    buttons = [
        each for each in offers.main() + offers.asides() if each.usable and not isinstance(each.command, AskForReview)
    ]
    return shown._asdict() | {
        "type": "state",
        "table": table.id,
        "language": words.language,
        "title": table_name(table.name, words),
        "subtitle": game_name(table.options, words),
        "me": table.me,
        "myTurn": table.my_turn is not None,
        "buttons": [button(offer, words) for offer in buttons],
        "menu": [button(offer, words) for offer in offers.menu()],
        "talk": _talk(table),
    }


def countdown(table: TableView, timing: Timing) -> Countdown | None:
    if table.game is None or table.stage is not Stage.PLAYING or table.solo or table.all_away:
        return None
    seat = game_frames.acting(table.game)
    if seat is not None and (table.seats[seat].presence.stand_in or not table.players[seat].is_person):
        return None
    return Countdown(seat, table.turn_began, table.countdown or timing.pace_of(table.options))


def _playing(told: GameText) -> _Shown:
    table, seat = told.table, told.table.my_seat
    notices = [prompts.absence(seat, told.view.bout, told.words) if seat else ""]
    notices += [line for vote in table.votes for line in told.vote(vote)]
    return _Shown(
        "playing",
        plain(prompts.prompt(told) if seat else told.waiting_for()),
        _seats(told),
        tuple(plain(notice) for notice in notices if notice),
        game_frames.game(told),
    )


def _finished(told: GameText) -> _Shown:
    assert told.view.result
    result = {
        "losers": told.view.result.losers,
        "epaulettes": epaulettes(told.view),
        "verdict": plain(results.verdict(told)),
        "places": list(map(plain, results.places(told))),
        "series": list(map(plain, results.series(told))),
        "reviewable": told.table.reviewable,
    }
    return _Shown("finished", "", _seats(told), (), game_frames.game(told), result)


def _seats(told: GameText) -> list[Json]:
    def role(index: int) -> str:
        role = role_of(told.view, index)
        return "taking" if role is Role.DEFENDER and told.view.phase is Phase.TAKING else role.name.lower()

    return [
        _seat(told.names[index], seat.player.is_person, role(index), told.role(index), seat.presence.stand_in)
        for index, seat in enumerate(told.table.seats)
    ]


def _seats_without_a_game(table: TableView, words: Words) -> list[Json]:
    return [
        _seat(name, seat.player.is_person, "expected", words.plain("socket-not-back"))
        if seat.presence is Presence.EXPECTED
        else _seat(name, seat.player.is_person, "waiting")
        for seat, name in zip(table.seats, names(table.players, words), strict=True)
    ]


def _seat(name: str, person: bool, role: str, label: str = "", stand_in: bool = False) -> Json:
    return {"name": name, "computer": not person, "role": role, "label": label, "standIn": stand_in}


def _talk(table: TableView) -> Json | None:
    if table.stage is not Stage.PLAYING or table.me is None or table.solo or table.display.mutes_talk:
        return None
    return {"lines": [{"seat": remark.seat, "text": remark.text} for remark in table.talk], "longest": LONGEST_REMARK}
