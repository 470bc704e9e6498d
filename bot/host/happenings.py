"""Changes to a person or a group, carried to every table they touch."""

from dataclasses import replace

from bot.host.hosting import Host, follow
from bot.storage import archive
from bot.tables import absence, lobby, play
from bot.tables.people import Group, Person
from bot.tables.table import Presence, Stage, group_venue


async def update_person(host: Host, person: Person) -> None:
    await host.tx.save_person(person)
    for table in await host.tx.tables_of(person.id):
        if seat := table.seat_of(person.id):
            seat.name, seat.language, seat.picture = person.name, person.language, person.picture
            await host.save(table)


async def update_group(host: Host, group: Group) -> None:
    await host.tx.save_group(group)
    for table in await host.tx.tables_in(group.id):
        if table.live:
            follow(table, group)
            await host.save(table)


async def lose_person(host: Host, user: int) -> None:
    """The bot cannot write to them: they blocked it, or deleted their account."""
    if (person := await host.tx.person(user)) and person.reachable:
        await host.tx.save_person(replace(person, reachable=False))
    for table in await host.tx.tables_of(user):
        seat = table.seat_of(user)
        if seat is None or seat.presence is not Presence.HERE:
            continue
        if table.stage is Stage.LOBBY:
            lobby.remove(table, user, host.now)
        else:
            absence.set_presence(table, seat, Presence.AWAY, host.now)
        await host.save(table)


async def regain_person(host: Host, person: Person) -> None:
    """Blocking a bot often clears the chat, so their hands are posted afresh."""
    person.reachable = True
    await host.tx.save_person(person)
    for table in await host.tx.tables_of(person.id):
        if table.stage is Stage.PLAYING and (seat := table.seat_of(person.id)):
            play.repost(seat)
            await host.save(table)


async def leave_group(host: Host, chat: int, user: int) -> None:
    """They lose their seat in its lobbies. A game they were dealt into goes on in their own chat."""
    for table in await host.tx.tables_in(chat):
        if table.stage is Stage.LOBBY and user in table.chats:
            lobby.remove(table, user, host.now)
            await host.save(table)


async def erase(host: Host, user: int) -> None:
    for table in await host.tx.tables_of(user):
        if table.stage is Stage.LOBBY:
            lobby.remove(table, user, host.now)
        elif (index := table.index_of(user)) is not None:
            absence.anonymise(table, index, host.now)
        await host.save(table)
    await archive.anonymise(host.tx.sql, user)
    await host.tx.delete_person(user)


async def redraw_group(host: Host, chat: int, *, afresh: bool) -> None:
    """The bot may write there again."""
    for table in await host.tx.tables_in(chat):
        if table.live:
            table.posting += afresh
            await host.save(table)


async def migrate(host: Host, old_id: int, new_id: int) -> None:
    """A group became a supergroup. Either service message or an error may say so, in any order."""
    tx = host.tx
    old = await tx.group(old_id)
    if old is None or old.moved_to:
        return
    early = await tx.group(new_id)  # The supergroup may have been used before the news came.
    new = replace(old, id=new_id, moved_from=old_id, options=early.options or old.options if early else old.options)
    await tx.save_group(new)
    await tx.save_group(replace(old, moved_to=new_id))
    await archive.move_group(tx.sql, old_id, new_id)
    for table in await tx.tables_in(old_id):
        venue = group_venue(new_id, 0)
        rival = await tx.table_at(venue) if table.live else None
        if rival and table.stage is Stage.LOBBY:
            table.stage = Stage.CANCELLED
        elif rival and rival.stage is Stage.LOBBY:
            rival.stage = Stage.CANCELLED
            await host.save(rival)
        elif rival:  # Two games: both go on and count, and the newer one keeps the venue.
            venue = group_venue(new_id, -1)
        table.venue, table.chat = venue, new_id
        if table.live:  # A closed table's hands are not drawn again, so it keeps the title that they show.
            follow(table, new)
        await host.save(table)
