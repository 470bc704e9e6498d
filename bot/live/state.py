"""All that a page shows, from its reader's `TableView`."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from typing import NamedTuple

from bot.i18n import Words
from bot.live import blocks, game_frames, menus
from bot.live.frames import Json, button, plain
from bot.model.commands import AskForReview, MySetting, SwitchTable
from bot.model.lobby.solo import SoloMenu
from bot.model.offers import Offer, Offers
from bot.model.options import Timing
from bot.model.play.role import Role, role_of
from bot.model.results.stats import epaulettes
from bot.model.seat import Presence
from bot.model.stage import Stage
from bot.model.view import LONGEST_REMARK, TableView
from bot.wording import calls, lobby, prompts, results
from bot.wording.game_text import GameText
from bot.wording.lineup import too_few_cards
from bot.wording.months import last_month
from bot.wording.names import names, table_name
from bot.wording.rules import game_name, open_passing, rules_line
from bot.wording.text import paragraphs
from engine.state import Phase


class Countdown(NamedTuple):
    seat: int | None
    began: float
    total: float
    epoch: float | None
    """It changes with an outage, through which the page has counted on."""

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
    details: Sequence[Json] = ()
    ways_on: Sequence[Json] = ()

    def fields(self) -> Json:
        fields = self._asdict()
        return {"type": "state", "waysOn": fields.pop("ways_on")} | fields


def state(table: TableView, words: Words, timing: Timing, username: str, last_game: TableView | None = None) -> Json:
    """Without its events and its clock. In a lobby, `last_game` is the finished one that the reader was called from."""
    if table.stage is Stage.PLAYING:
        shown = _playing(GameText(table, words))
    elif table.stage is Stage.FINISHED:
        shown = _finished(GameText(table, words))
    elif table.stage is Stage.LOBBY:
        shown = _lobby(table, words, timing, username, last_game)
    else:
        shown = _Shown("closed", plain(results.called_off(table, words)), _seats_without_a_game(table, words))
    offers = Offers(table)
    # The result has its own way to the review.
    buttons = [
        each for each in offers.main() + offers.asides() if each.usable and not isinstance(each.command, AskForReview)
    ]
    return shown.fields() | {
        "table": table.id,
        "language": words.language,
        "title": table_name(table.name, words),
        "subtitle": "" if table.lobby else game_name(table.options, words),  # A lobby has its rules in the panel.
        "me": table.me,
        "myTurn": table.my_turn is not None,
        "buttons": [button(offer, words) for offer in buttons + offers.way_out()],
        "menu": [
            (blocks.option if isinstance(offer.command, MySetting) else button)(offer, words) for offer in offers.menu()
        ],
        "talk": _talk(last_game or table, words),
        "pastGame": _past_game(last_game or table),
    }


def without_a_table(menu: SoloMenu, words: Words, timing: Timing) -> Json:
    """A whole state, with the start menu."""
    shown = _Shown("start", "", [], details=menus.start(menu, words), ways_on=menus.start_buttons(menu, words, timing))
    return shown.fields() | {
        "table": None,
        "language": words.language,
        "title": words.plain("live-title"),
        "subtitle": "",
        "me": None,
        "myTurn": False,
        "buttons": [],
        "menu": [],
        "talk": None,
        "pastGame": None,
        "events": [],
        "clock": None,
    }


def ways_to(tables: Sequence[TableView], words: Words) -> list[Json]:
    return [button(Offer(SwitchTable(table.id), table.name), words) for table in tables]


def countdown(table: TableView, timing: Timing) -> Countdown | None:
    if table.game is None or table.stage is not Stage.PLAYING or table.solo or table.all_away:
        return None
    seat = game_frames.acting(table.game)
    if seat is not None and (table.seats[seat].presence.stand_in or not table.players[seat].is_person):
        return None
    return Countdown(seat, table.turn_began, table.countdown or timing.pace_of(table.options), table.epoch)


def _playing(told: GameText) -> _Shown:
    table, seat = told.table, told.table.my_seat
    notices = [prompts.forced_move(seat, told.words), prompts.absence(seat, told.view.bout, told.words)] if seat else []
    notices += [line for vote in table.votes for line in told.vote(vote)]
    return _Shown(
        "playing",
        plain(prompts.prompt(told, beside_a_clock=True) if seat else told.waiting_for()),
        seats_in_a_game(told),
        tuple(plain(notice) for notice in notices if notice),
        game_frames.game(told),
    )


def _finished(told: GameText) -> _Shown:
    assert told.view.result
    result = {
        "losers": told.view.result.losers,
        "epaulettes": [epaulettes(told.view, seat) for seat in range(len(told.names))],
        "congratulation": plain(results.congratulation(told)),
        "verdict": plain(results.who_lost(told)),
        "remark": plain(results.epaulettes_given(told)),
    }
    forced = prompts.forced_move(seat, told.words) if (seat := told.table.my_seat) else ""
    details = blocks.present(
        blocks.note(forced),
        blocks.text(results.left_with(told), *results.order_of_going_out(told)),
        *menus.series(told.table, told.words),
        blocks.text(*last_month(told.table, told.words)),
    )
    return _Shown("finished", "", seats_in_a_game(told), (), game_frames.game(told), result, details)


def _lobby(table: TableView, words: Words, timing: Timing, username: str, last_game: TableView | None) -> _Shown:
    if table.is_waiting_list:
        advice = words.html("lobby-waiting")
    elif table.plan and not table.plan.starts_at:
        advice = words.html("plan-which-zone", at="")
    elif table.my_seat and table.my_seat.presence is Presence.EXPECTED:
        # They were brought here from the result, perhaps before they had read it.
        told = GameText(last_game, words) if last_game and last_game.game else None
        advice = paragraphs(
            [
                results.for_its_reader(told) if told else "",
                calls.heading(table.lobby.call if table.lobby else None, words),
            ]
        )
    else:
        advice = lobby.advice(table, words)
    rules = escape(rules_line(table.options, words, timing))
    remarks = too_few_cards(table.options, words), open_passing(table.options, words, timing)
    seats = _seats_without_a_game(table, words)
    details = menus.sides(table, seats, words) + menus.planned_time(table, words)
    details += blocks.present(blocks.note(rules, *remarks, lobby.several_tables(table, words)))
    details += menus.series(last_game, words) if last_game else []
    tiles = menus.lobby_tiles(table, words, timing, username)
    return _Shown("lobby", plain(advice), seats, details=details, ways_on=tiles)


def _past_game(table: TableView) -> Json | None:
    if table.stage is not Stage.FINISHED:
        return None
    return {"table": table.id, "reviewable": table.reviewable}


def seats_in_a_game(told: GameText) -> list[Json]:
    def role(index: int) -> str:
        role = role_of(told.view, index)
        return "taking" if role is Role.DEFENDER and told.view.phase is Phase.TAKING else role.name.lower()

    return [
        _seat(
            told.names[index],
            seat.player.is_person,
            role(index),
            told.role(index),
            seat.presence.stand_in,
            told.view.rules.team_of(index),
        )
        for index, seat in enumerate(told.table.seats)
    ]


def _seats_without_a_game(table: TableView, words: Words) -> list[Json]:
    seats = table.lineup.seats if table.lineup else [replace(seat, side=None) for seat in table.seats]
    return [
        _seat(name, seat.player.is_person, "expected", words.plain("socket-not-back"), side=seat.side)
        if seat.presence is Presence.EXPECTED
        else _seat(name, seat.player.is_person, "waiting", side=seat.side)
        for seat, name in zip(seats, names(table.players, words), strict=True)
    ]


def _seat(name: str, person: bool, role: str, label: str = "", stand_in: bool = False, side: int | None = None) -> Json:
    return {"name": name, "computer": not person, "role": role, "label": label, "standIn": stand_in, "side": side}


def _talk(table: TableView, words: Words) -> Json | None:
    if not table.may_talk or table.display.mutes_talk:
        return None
    called = names(table.players, words)
    lines = [{"seat": each.seat, "name": called[each.seat], "text": each.text, "at": each.at} for each in table.talk]
    return {"lines": lines, "longest": LONGEST_REMARK}
