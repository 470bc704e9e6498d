"""All that a page shows, from its reader's `TableView`."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from typing import NamedTuple

from bot.i18n import Words
from bot.live import blocks, cups, game_frames, menus
from bot.live.frames import Json, button, plain
from bot.model.commands import AskForReview, MySetting, SwitchTable
from bot.model.cup.championship import BREATHER
from bot.model.lobby.solo import SoloMenu
from bot.model.offers import Offer, Offers
from bot.model.options import Timing
from bot.model.phrase import Phrase
from bot.model.play.role import Role, role_of
from bot.model.results.stats import epaulettes
from bot.model.seat import Presence
from bot.model.stage import Stage
from bot.model.view import LONGEST_REMARK, TableView
from bot.wording import calls, lobby, prompts, results
from bot.wording.cups import ending, honours, open_vote, progress, round_name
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
    honours: Sequence[Json] = ()

    def fields(self) -> Json:
        fields = self._asdict()
        return {"type": "state", "waysOn": fields.pop("ways_on")} | fields


def state(
    table: TableView,
    words: Words,
    timing: Timing,
    username: str,
    last_game: TableView | None = None,
    others: Sequence[TableView] = (),
) -> Json:
    """Without its events and its clock. In a lobby, `last_game` is the finished one that the reader was called from.

    `others` are the other tables that need the reader.
    """
    if table.cup:
        shown = _championship(table, words, last_game)
    elif table.stage is Stage.PLAYING:
        shown = _playing(GameText(table, words))
    elif table.stage is Stage.FINISHED:
        shown = _finished(GameText(table, words))
    elif table.stage is Stage.LOBBY:
        shown = _lobby(table, words, timing, username, last_game)
    else:
        shown = _Shown("closed", plain(results.called_off(table, words)), _seats_without_a_game(table, words))
    onward = cups.way_to_the_standings(table)
    return shown.fields() | {
        "table": table.id,
        "language": words.language,
        "title": table_name(table.name, words),
        "subtitle": _subtitle(table, words),
        "me": table.me,
        "myTurn": table.my_turn is not None,
        "buttons": [button(offer, words) for offer in _buttons(table, others)],
        "onward": onward and button(onward, words),
        "otherTables": ways_to(others, words),
        "menu": [
            (blocks.option if isinstance(offer.command, MySetting) else button)(offer, words)
            for offer in Offers(table).menu()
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
        "onward": None,
        "menu": [],
        "talk": None,
        "pastGame": None,
        "events": [],
        "clock": None,
    }


def ways_to(tables: Sequence[TableView], words: Words) -> list[Json]:
    offers = (Offer(SwitchTable(table.id), Phrase("button-cup") if table.cup else table.name) for table in tables)
    return [button(offer, words) for offer in offers]


def countdown(table: TableView, timing: Timing) -> Countdown | None:
    if table.cup and table.lobby and table.lobby.deals_at is not None:
        return Countdown(None, table.lobby.deals_at - BREATHER, BREATHER, None)
    if table.game is None or table.stage is not Stage.PLAYING or table.solo or table.all_away:
        return None
    seat = game_frames.acting(table.game)
    if seat is not None and (table.seats[seat].presence.stand_in or not table.players[seat].is_person):
        return None
    return Countdown(seat, table.turn_began, table.countdown or timing.pace_of(table.options), table.epoch)


def _subtitle(table: TableView, words: Words) -> str:
    """A lobby has its rules in the panel."""
    if table.cup:
        return words.plain("button-cup")
    return "" if table.lobby else " · ".join(filter(None, (round_name(table, words), game_name(table.options, words))))


def _buttons(table: TableView, others: Sequence[TableView]) -> list[Offer]:
    """The result has its own way to the review."""
    if table.cup or table.cup_round:
        offered = (cups.at_the_standings if table.cup else cups.at_a_game)(table, others)
    else:
        offers = Offers(table)
        offered = offers.main() + offers.asides() + offers.way_out()
    return [offer for offer in offered if offer.usable and not isinstance(offer.command, AskForReview)]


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
    by_seat = GameText(told.table, told.words)
    by_seat.names = [f"{{{seat}}}" for seat in range(len(told.names))]  # The page has its own short names.
    result = {
        "losers": told.view.result.losers,
        "epaulettes": [epaulettes(told.view, seat) for seat in range(len(told.names))],
        "congratulation": plain(results.congratulation(told)),
        "verdict": plain(results.who_lost(by_seat)),
        "remark": plain(results.epaulettes_given(told)),
    }
    forced = prompts.forced_move(seat, told.words) if (seat := told.table.my_seat) else ""
    details = blocks.present(
        blocks.note(forced),
        blocks.text(results.left_with(told), *results.order_of_going_out(told), kind="cards"),
    )
    if not told.table.cup_round:
        details += blocks.present(*menus.series(told.table, told.words))
    details += blocks.present(blocks.text(*last_month(told.table, told.words)))
    return _Shown("finished", "", seats_in_a_game(told), (), game_frames.game(told), result, details)


def _championship(table: TableView, words: Words, last_game: TableView | None) -> _Shown:
    titles = [honour._asdict() for honour in honours(table, words)]
    if table.lobby:
        news = [_call(table, words, last_game), progress(table, words, beside_a_clock=True), *open_vote(table, words)]
    else:
        news = [] if titles else ending(table, words)
    seats = _seats_without_a_game(table, words)
    return _Shown("standings", plain(paragraphs(news)), seats, details=cups.standings(table, words), honours=titles)


def _call(table: TableView, words: Words, last_game: TableView | None) -> str:
    """To a reader who is not back yet. They were brought here from the result, perhaps before they had read it."""
    if not (table.my_seat and table.my_seat.presence is Presence.EXPECTED):
        return ""
    ended = ending(last_game, words) if last_game and last_game.cup else []
    ended += [results.for_its_reader(GameText(last_game, words))] if last_game and last_game.game else []
    return paragraphs([*ended, calls.heading(table.lobby.call if table.lobby else None, words)])


def _lobby(table: TableView, words: Words, timing: Timing, username: str, last_game: TableView | None) -> _Shown:
    if table.is_waiting_list:
        advice = words.html("lobby-waiting")
    elif table.plan and not table.plan.starts_at:
        advice = words.html("plan-which-zone", at="")
    else:
        advice = _call(table, words, last_game) or lobby.advice(table, words)
    rules = escape(rules_line(table.options, words, timing))
    remarks = too_few_cards(table.options, words), open_passing(table.options, words, timing)
    seats = _seats_without_a_game(table, words)
    details = menus.sides(table, seats, words) + menus.planned_time(table, words)
    details += blocks.present(blocks.note(rules, *remarks, lobby.several_tables(table, words)))
    details += menus.series(last_game, words) if last_game else []
    tiles = menus.lobby_tiles(table, words, timing, username)
    return _Shown("lobby", plain(advice), seats, details=details, ways_on=tiles)


def _past_game(table: TableView) -> Json | None:
    if table.stage is not Stage.FINISHED or table.cup:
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
