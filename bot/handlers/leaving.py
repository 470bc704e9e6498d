"""Leaving a table, removing a player, and ending a game early."""

from functools import partial

from bot.handlers.call import NOTE, Call, Standing
from bot.handlers.command import Command
from bot.handlers.finding import with_table
from bot.handlers.lobby import manages
from bot.handlers.press import Press
from bot.screens.content import Content, Note, Verb, button, rows
from bot.screens.names import names, table_name
from bot.screens.words import words_in
from bot.tables import absence, lobby, play
from bot.tables.refusal import Refusal
from bot.tables.table import Presence, Stage, Table

_RESIGN, _STAND_IN = "resign", "stand-in"


async def leave(call: Call, command: Command) -> None:
    await with_table(call, "leave", _leave)


async def leave_pressed(call: Call, press: Press) -> None:
    table = await call.table(press.table)
    if call.in_group:  # The lobby's button, which must not turn into leaving a game.
        table.require(Stage.LOBBY)
    await _leave(call, table)


async def quit_pressed(call: Call, press: Press) -> None:
    _require_asked(call, press)
    table = await call.table(press.table)
    index = play.own_seat(table, call.person.id)
    question = _leaving_question(call, table)
    if press.word(1) != _way_out(table, index):
        await call.replace(question)
        raise Refusal("table-changed")
    absence.leave(table, index, call.host.now)
    await call.host.save(table)
    await call.replace(Content(call.html("left-game", name=_name_of(call, table, index))))
    call.toast("toast-left")


async def stay_pressed(call: Call, press: Press) -> None:
    _require_asked(call, press)
    await call.replace(Content(call.html("stayed")))
    call.toast("stayed")


async def kick(call: Call, command: Command) -> None:
    await with_table(call, "kick", partial(_kick_someone, command=command), prefer=lambda table: table.chat is None)


async def kick_whom_pressed(call: Call, press: Press) -> None:
    await _kick_someone(call, await call.table(press.table), Command("kick"))


async def kick_pressed(call: Call, press: Press) -> None:
    await _kick(call, await call.table(press.table), press.number(0))


async def cancel(call: Call, command: Command) -> None:
    await with_table(call, "cancel", _cancel, prefer=lambda table: table.chat is None)


async def cancel_pressed(call: Call, press: Press) -> None:
    await _cancel(call, await call.table(press.table))


async def _leave(call: Call, table: Table) -> None:
    if table.stage is not Stage.LOBBY:
        await call.reply(_leaving_question(call, table))
        call.toast("toast-confirm")
        return
    if table.seat_of(call.person.id) is None:
        raise Refusal("not-seated")
    lobby.remove(table, call.person.id, call.host.now)
    await call.host.save(table)
    if call.in_group:
        call.toast("toast-left")
    else:
        await call.tell("toast-left")


def _leaving_question(call: Call, table: Table) -> Content:
    index = play.own_seat(table, call.person.id)
    way, words = _way_out(table, index), call.words
    yes = button(words.plain(f"button-{way}"), Verb.QUIT, table.id, call.person.id, way, style="danger")
    no = button(words.plain("button-stay"), Verb.STAY, table.id, call.person.id)
    text = call.html(f"confirm-{way}", name=_name_of(call, table, index), table=table_name(table, words))
    return Content(text, ((yes, no),))


def _way_out(table: Table, index: int) -> str:
    return _RESIGN if absence.leaving_resigns(table, index) else _STAND_IN


def _require_asked(call: Call, press: Press) -> None:
    if press.number(0) != call.person.id:
        raise Refusal("not-your-question")


async def _kick_someone(call: Call, table: Table, command: Command) -> None:
    if command.replied_to:
        await _kick(call, table, command.replied_to.id)
        return
    _require_voice(call, table)
    others = {
        seat.user: (seat.name, name)
        for seat, name in zip(table.seats, names(table.seats, call.words), strict=True)
        if seat.user and seat.presence is not Presence.KICKED and not (call.sender and seat.user == call.sender.id)
    }
    typed = " ".join(command.words).removeprefix("@")
    named = [
        user for user, (name, _) in others.items() if typed and typed in (name.lower(), name.lower().split(" ")[0])
    ]
    if len(named) == 1:
        await _kick(call, table, named[0])
    elif others:
        choices = [button(name, Verb.KICK, table.id, user) for user, (_, name) in others.items()]
        await call.reply(Content(call.html("kick-whom"), rows(choices, 1)))
        call.toast("kick-whom")
    else:
        raise Refusal("nobody-to-kick")


async def _kick(call: Call, table: Table, user: int) -> None:
    _require_voice(call, table)
    index = table.index_of(user)
    if index is None:
        raise Refusal("cannot-kick")
    name = _name_of(call, table, index)
    if table.stage is Stage.LOBBY:
        if (seat := table.seats[index]).private_lobby:  # Their copy of the lobby is about to vanish.
            theirs = words_in(seat.language)
            told = theirs.html("kicked-from-lobby", table=table_name(table, theirs))
            await call.tx.add_note(user, NOTE.dump(Note(told)))
        lobby.remove(table, user, call.host.now)
    else:
        absence.kick_target(table, str(index))
        if not await _carry_or_vote(call, table, str(index)):
            return
    await call.host.save(table)
    await call.tell("kicked", name=name)


async def _cancel(call: Call, table: Table) -> None:
    if table.stage is Stage.PLAYING and absence.clearable(table, call.host.now):
        table.stage = Stage.CANCELLED
    else:
        _require_voice(call, table)
        if table.stage is Stage.LOBBY:
            table.stage = Stage.CANCELLED
        elif not await _carry_or_vote(call, table, absence.CANCEL):
            return
    await call.host.save(table)
    await call.tell("cancelled")


def _require_voice(call: Call, table: Table) -> None:
    """Refuse whoever may neither decide nor vote."""
    if table.stage is Stage.LOBBY:
        if not manages(call, table):
            raise Refusal("not-your-lobby")
    elif call.sender and table.seat_of(call.sender.id):
        play.own_seat(table, call.sender.id)
    else:
        table.require(Stage.PLAYING)
        if not call.is_admin(table.chat):
            raise Refusal("players-decide")
        if call.sender is None and table.chat:  # It might be a losing player, behind the group's name.
            standings = [call.standing(table.chat, seat.user) for seat in table.seats if seat.user]
            if Standing.ANONYMOUS_ADMIN in standings:
                raise Refusal("anonymous-may-be-playing")


async def _carry_or_vote(call: Call, table: Table, motion: str) -> bool:
    """Players vote, and an admin who is not playing decides alone. Returns whether the motion is carried."""
    voter = call.sender.id if call.sender and table.seat_of(call.sender.id) else None
    if voter is None or absence.vote(table, motion, voter, call.host.now):
        absence.carry(table, motion, call.host.now)
        return True
    await call.host.save(table)
    await call.tell("vote-counted", votes=len(table.votes[motion]), needed=absence.votes_needed(table))
    return False


def _name_of(call: Call, table: Table, index: int) -> str:
    return names(table.seats, call.words)[index]
