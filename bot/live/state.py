"""All that a page shows, from its reader's `TableView`."""

from typing import NamedTuple

from bot.i18n import Words
from bot.live import commands, game_frames
from bot.live.commands import Simple
from bot.live.frames import Json, button, plain
from bot.tables import talk
from bot.tables.options import Timing
from bot.tables.role import Role, role_of
from bot.tables.seat import Presence
from bot.tables.stage import Stage
from bot.tables.stats import epaulettes
from bot.tables.view import DoneOffer, TableView, cards_from_others
from bot.wording import prompts, results
from bot.wording.game_text import GameText
from bot.wording.names import names, table_name
from bot.wording.rules import game_name
from engine.moves import Action
from engine.rules import MIN_PLAYERS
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
    buttons: list[Json]
    notices: tuple[str, ...] = ()
    game: Json | None = None
    result: Json | None = None


def state(table: TableView, words: Words) -> Json:
    """Without its events and its clock."""
    if table.stage is Stage.PLAYING:
        shown = _playing(GameText(table, words))
    elif table.stage is Stage.FINISHED:
        shown = _finished(GameText(table, words))
    elif table.stage is Stage.LOBBY:
        shown = _lobby(table, words)
    else:
        shown = _Shown("closed", plain(results.called_off(table, words)), _seats_without_a_game(table, words), [])
    return shown._asdict() | {
        "type": "state",
        "table": table.id,
        "language": words.language,
        "title": table_name(table, words),
        "subtitle": game_name(table.options, words),
        "me": table.me,
        "myTurn": table.my_turn is not None,
        "menu": _menu(table, words),
        "talk": _talk(table),
    }


def countdown(table: TableView, timing: Timing) -> Countdown | None:
    """The throwers' is the same whoever holds a match."""
    if table.game is None or table.stage is not Stage.PLAYING or table.solo or table.all_away:
        return None
    seat = game_frames.acting(table.game)
    if seat is not None and (table.seats[seat].stand_in_shown or not table.players[seat].is_person):
        return None
    return Countdown(seat, table.turn_began, timing.pace_of(table.options))


def _lobby(table: TableView, words: Words) -> _Shown:
    buttons = []
    if not (table.my_seat and table.my_seat.presence is Presence.HERE):
        buttons.append(button("join", words.plain("button-join"), Simple("join"), "primary"))
    elif table.seated >= MIN_PLAYERS:
        buttons.append(button("deal", words.plain("button-deal"), Simple("deal"), "primary"))
    return _Shown("lobby", plain(words.html(prompts.lobby_advice(table))), _seats_without_a_game(table, words), buttons)


def _playing(told: GameText) -> _Shown:
    table, seat = told.table, told.table.my_seat
    notices = [prompts.absence(seat, told.words) if seat else ""]
    notices += [line for vote in table.votes for line in told.vote(vote)]
    return _Shown(
        "playing",
        plain(prompts.prompt(told) if seat else told.waiting_for()),
        _seats(told),
        [*_moves(told), *_votes(told)]
        if seat
        else [button("join", told.words.plain("button-next-game"), Simple("join"))],
        tuple(plain(notice) for notice in notices if notice),
        game_frames.game(told),
    )


def _finished(told: GameText) -> _Shown:
    assert told.view.result
    result = {
        "durak": told.view.result.durak,
        "epaulettes": epaulettes(told.view),
        "verdict": plain(results.verdict(told)),
        "places": list(map(plain, results.places(told))),
        "series": list(map(plain, results.series(told))),
        "reviewable": told.table.reviewable,
    }
    again = button("play-again", told.words.plain("button-play-again"), Simple("play-again"), "primary")
    return _Shown("finished", "", _seats(told), [again], (), game_frames.game(told), result)


def _seats(told: GameText) -> list[Json]:
    def role(index: int) -> str:
        role = role_of(told.view, index)
        return "taking" if role is Role.DEFENDER and told.view.phase is Phase.TAKING else role.name.lower()

    return [
        _seat(told.names[index], seat.player.is_person, role(index), told.role(index), seat.stand_in_shown)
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


def _moves(told: GameText) -> list[Json]:
    table, view, words, seat = told.table, told.view, told.words, told.table.my_seat
    assert seat
    if table.me in view.out:
        return []
    buttons, done = [], prompts.done_label(table, words)
    if seat.presence.stand_in:
        buttons.append(button("come-back", words.plain("button-come-back"), Simple("come-back"), "primary"))
    if seat.presence is Presence.LEFT:
        return buttons
    if table.may(Action.TAKE):
        take = commands.TakeOrDone(view.bout, cards_from_others(view), "take")
        buttons.append(button("take", words.plain("button-take"), take, "danger"))
    match table.done_offer:
        case DoneOffer.TAKE_BACK:
            buttons.append(button("undo-done", done, commands.TakeBack(view.bout, None)))
        case DoneOffer.NOW:
            now = commands.TakeOrDone(view.bout, cards_from_others(view), "done")
            buttons.append(button("done", done, now, "primary"))
        case DoneOffer.AHEAD:
            buttons.append(button("done", done, commands.DoneAhead(view.bout)))
    if table.solo and view.moves:
        buttons.append(button("hint", words.plain("button-hint"), commands.Hint(view.bout)))
    return buttons


def _votes(told: GameText) -> list[Json]:
    return [
        button("cancel", label, commands.Cancel(confirmed=True))
        if vote.against is None
        else button("kick", label, commands.Kick(vote.against))
        for vote in told.table.votes
        if (label := told.agreement(vote))
    ]


def _menu(table: TableView, words: Words) -> list[Json]:
    menu, seat = [button("rules", words.plain("button-rules"), Simple("rules"))], table.my_seat
    if seat is None:
        return [*menu, button("watch", words.plain("socket-button-watch"), commands.Watch())]
    playing = table.stage is Stage.PLAYING
    if playing and not table.solo:
        switch = Simple("unmute" if table.display.mutes_talk else "mute")
        label = words.plain("option-talk", value="on" if table.display.mutes_talk else "off")
        menu += [button(switch.do, label, switch), button("kick", words.plain("command-kick"), commands.Kick())]
    if playing:
        menu.append(button("cancel", words.plain("command-cancel"), commands.Cancel()))
    if table.stage.open and seat.presence is not Presence.LEFT and not (table.game and table.me in table.game.out):
        menu.append(button("leave", words.plain("button-leave"), commands.Leave(), "danger"))
    return menu


def _talk(table: TableView) -> Json | None:
    if table.stage is not Stage.PLAYING or table.me is None or table.solo or table.display.mutes_talk:
        return None
    return {"lines": [{"seat": remark.seat, "text": remark.text} for remark in table.talk], "longest": talk.LENGTH}
