"""Opening a table and sitting down at one."""

import secrets

from bot.handlers.call import Answer, Call, Standing
from bot.handlers.command import Command
from bot.handlers.press import TABLE_ID, Press
from bot.host.hosting import Place
from bot.screens.content import Button, Content
from bot.screens.menus import new_table_offer
from bot.storage import archive
from bot.tables import lobby, play
from bot.tables.options import Options
from bot.tables.refusal import Refusal
from bot.tables.table import Presence, Stage, Table, group_of


async def new(call: Call, command: Command) -> None:
    preset = command.preset()
    await (_new_in_group(call, preset) if call.in_group else _new_in_private(call, preset))
    call.toast("toast-table-open")


async def new_pressed(call: Call, press: Press) -> None:
    await new(call, Command("new"))


async def solo_pressed(call: Call, press: Press) -> None:
    level = press.one_of(0, lobby.LEVELS)
    if call.in_group:
        raise Refusal("stale-button")
    call.require_served_person()
    for table in await call.tx.tables_of(call.person.id):
        opponents = [seat.level for seat in table.seats if seat.user != call.person.id]
        if table.chat is None and table.stage is Stage.PLAYING and opponents == [level]:
            await show_again(call, table)
            call.toast("toast-solo-resumed")
            return
    table = call.host.new_table(Options(), None)
    lobby.add_computer(table, level, call.host.now)
    await call.host.seat(table, call.person, private_lobby=False)
    await call.host.deal(table)
    call.toast("toast-dealt-here")


async def join(call: Call, command: Command) -> None:
    if not call.in_group:
        raise Refusal("join-by-link")
    await _join(call, await call.table_here())


async def join_pressed(call: Call, press: Press) -> None:
    await _join(call, await call.table(press.table))


async def follow_invite(call: Call, token: str) -> None:
    id_ = TABLE_ID.match(token)
    table = await call.tx.table(id_[0]) if id_ else None
    try:
        if table is None or not table.live or not secrets.compare_digest(token.encode(), table.invite.encode()):
            raise Refusal("dead-link")
        if table.seats_now(call.person.id):
            await show_again(call, table)
        else:
            await _join(call, table)
    except Refusal as refusal:
        offer = new_table_offer(call.words) if call.services.allowed_chats is None or call.person.guest else ()
        await call.tell(refusal.key, offer, **refusal.details)


async def again_pressed(call: Call, press: Press) -> None:
    game = await archive.game(call.tx.sql, press.table)
    if game is None:
        raise Refusal("stale-button")
    place = None
    played = any(seat.user == call.person.id and seat.presence is not Presence.KICKED for seat in game.seats)
    if where := group_of(game.venue):
        chat, thread = where
        if (group := await call.tx.group(chat)) is None:
            raise Refusal("stale-button")
        call.require_served_group(group)
        place = Place(group, max(thread, 0))
        played |= chat == call.origin.chat
    if not played:
        raise Refusal("not-your-game")
    table = await call.tx.table_at(place.venue if place else game.venue)
    if table and table.stage is Stage.PLAYING:
        raise Refusal("next-game-running")
    await _join(call, table or await call.host.rematch(game, place))


async def show_again(call: Call, table: Table) -> None:
    """Post the sender's hand, or their copy of the lobby, at the bottom of their chat."""
    seat = table.seat_of(call.person.id)
    if seat is None:
        raise Refusal("not-your-game")
    seat.private_lobby = True
    play.repost(seat)
    await call.host.save(table)


async def _new_in_group(call: Call, preset: str | None) -> None:
    host, place = call.host, await call.place()
    if table := await call.tx.table_at(place.venue):
        in_lobby = table.stage is Stage.LOBBY
        if not in_lobby or host.now - table.since < lobby.YIELDS_AFTER:
            if in_lobby and preset and call.sender and call.sender.id == table.opener:
                lobby.set_options(table, table.options.changed("preset", preset), host.now)
            table.posting += 1
            await host.save(table)
            return
    options = await host.starting_options(place)
    fresh = host.new_table(options.changed("preset", preset) if preset else options, place)
    if call.sender:
        await host.require_spare_table(call.sender.id, besides=table or fresh)
        fresh.opener = call.sender.id
    if table:
        table.stage = Stage.EXPIRED
        await host.save(table)
    if call.sender and call.sender.reachable:
        await host.seat(fresh, call.sender, private_lobby=False)
    else:
        await host.save(fresh)


async def _new_in_private(call: Call, preset: str | None) -> None:
    call.require_served_person()
    host, person = call.host, call.person
    for table in await call.tx.tables_of(person.id):
        if table.chat is None and table.stage is Stage.LOBBY and table.chats == {person.id}:
            if preset:  # Nobody has come to their last table yet, so it serves again.
                lobby.set_options(table, table.options.changed("preset", preset), host.now)
            await show_again(call, table)
            return
    options = Options().changed("preset", preset) if preset else Options()
    await host.seat(host.new_table(options, None), person, private_lobby=True)


async def _join(call: Call, table: Table) -> None:
    person = call.person
    if table.seats_now(person.id):
        raise Refusal("already-seated")
    lobby.require_room(table)
    await _admit(call, table)
    if person.reachable or not call.in_group:
        await call.host.seat(table, person, private_lobby=not call.in_group)
        dealt = "toast-dealt" if call.in_group else "toast-dealt-here"
        call.toast(dealt if table.match else "toast-seated")
        return
    lobby.vouch(table, person.id)
    await call.host.save(table)
    link = call.site.link(table.invite)
    if call.origin.query:
        call.answer = Answer(url=link)
    else:
        await call.reply(Content(call.html("start-me-first"), ((Button(call.words.plain("button-join"), url=link),),)))


async def _admit(call: Call, table: Table) -> None:
    if table.chat is None:
        call.require_served_person()
        return
    group = await call.tx.group(table.chat)
    members_only = group is not None and group.members_only
    inside = table.chat == call.origin.chat
    if inside and not members_only:
        return
    # Anyone can press the buttons of a public group, so being inside counts only if Telegram will not say.
    standing = call.standing(table.chat, call.person.id)
    if standing is Standing.BANNED:
        raise Refusal("banned")
    unverified = standing is Standing.UNKNOWN and not inside and call.person.id not in table.vouched
    if members_only and (standing is Standing.OUTSIDER or unverified):
        raise Refusal("members-only")
