"""News of a person or a group, carried to every table that it touches."""

from dataclasses import replace

from bot.i18n import language_for
from bot.service import venues
from bot.service.access import require_served_group
from bot.service.work import Work, use_case
from bot.storage import archive, invites
from bot.tables import absence, lifecycle, lobby, showing
from bot.tables.display import BOARD
from bot.tables.people import Group, Person
from bot.tables.seat import Presence
from bot.tables.stage import Stage
from bot.tables.venue import GroupVenue


@use_case
async def meet_person(
    work: Work, user: int, name: str, username: str, language_code: str | None, *, in_private: bool
) -> Person:
    """The person as they are now. Someone new is stored only once they write to the bot in private."""
    known = await work.tx.person(user)
    person = known or Person(user, name, work.config.language)
    language = person.language
    if language_code and not person.language_chosen:
        language = language_for(language_code, work.config.language)
    if (name, language) != (person.name, person.language) or (in_private and not person.reachable):
        person = replace(person, name=name, language=language, reachable=person.reachable or in_private)
    if username != person.username:
        person = replace(person, username=username)
        for former in await work.tx.people_with_username(username) if username else ():  # Usernames change hands.
            await work.tx.save_person(replace(former, username=""))
    if person is not known and (known or in_private):
        await update_person(work, person)
    return person


@use_case
async def meet_group(work: Work, id_: int, title: str, topics: dict[int, str], language: str) -> Group:
    """The group as it is now, remembered if it is new. Refuses one that is not served."""
    known = await work.tx.group(id_)
    if known and known.moved_to:
        known = await work.tx.group(known.moved_to)
    group = known or Group(id_, title, language)
    await require_served_group(work, group)
    group = replace(group, title=title, topics=group.topics | topics)
    if group != known:
        await update_group(work, group)
    return group


@use_case
async def rename_group(work: Work, id_: int, title: str) -> None:
    if group := await work.tx.group(id_):
        await update_group(work, replace(group, title=title))


@use_case
async def lose_person(work: Work, user: int) -> None:
    """The bot cannot write to them: they blocked it, or deleted their account."""
    if person := await work.tx.person(user):
        await work.tx.save_person(replace(person, reachable=False))
    for table in await work.tables_of(user):
        index = table.index_of(user)
        if index is None or table.seats[index].presence.stand_in:
            continue
        if table.stage is Stage.LOBBY:
            lobby.remove(table, user, work.now)
        else:
            absence.set_presence(table, index, Presence.AWAY, work.now)


@use_case
async def regain_person(work: Work, person: Person) -> None:
    """Blocking a bot often clears the chat, so their hands are posted afresh."""
    await work.tx.save_person(replace(person, reachable=True))
    for table in await work.tables_of(person.id):
        if table.stage is Stage.PLAYING:
            showing.repost(table, person.id)


@use_case
async def leave_group(work: Work, group: int, user: int) -> None:
    """They lose their seat in its lobbies. A game they were dealt into goes on in their own chat."""
    for table in await work.tables_in(group):
        if table.stage is Stage.LOBBY and user in table.users:
            lobby.remove(table, user, work.now)


@use_case
async def regain_group(work: Work, group: int, *, repost: bool) -> None:
    """The bot may write there again."""
    for table in await work.tables_in(group):
        if table.stage.open:
            table.redraws += 1
            if repost:
                showing.repost(table, BOARD)


async def knows_group(work: Work, id_: int) -> bool:
    return await work.tx.group(id_) is not None


@use_case
async def move_group(work: Work, old_id: int, new_id: int) -> None:
    """A group has a new id, as when it becomes a supergroup. The news may come twice, and late."""
    old, early = await work.tx.group(old_id), await work.tx.group(new_id)
    if old and old.moved_to:
        return
    if old is None and old_id not in (work.config.allowed_groups or ()):
        return
    old = old or early or Group(old_id, "", work.config.language)
    new = replace(old, id=new_id, moved_from=old_id, options=(early and early.options) or old.options)
    await work.tx.save_group(new)
    await work.tx.save_group(replace(old, id=old_id, moved_to=new_id))
    venue = GroupVenue(new_id)  # Only groups without topics move.
    for id_ in (old_id, new_id):  # Locks them, so that no other worker finishes a game meanwhile.
        await work.tx.tables_in(id_)
    await archive.move_group(work.tx, GroupVenue(old_id), venue)
    await invites.move(work.tx, GroupVenue(old_id), venue)
    token, here = await invites.token_of(work.tx.sql, venue), await venues.open_tables(work, venue)
    for table in await work.tables_in(old_id):
        if table.stage is Stage.LOBBY and here.lobby:
            lifecycle.cancel(table)
        if here.games:
            table.number = 0
        table.venue = venue
        if table.stage.open:  # A closed table's hands are not drawn again, so it keeps the title that they show.
            showing.follow_group(table, new)
    venues.number_games((await venues.open_tables(work, venue)).games)
    if here.lobby and token:
        here.lobby.invite = token


async def update_person(work: Work, person: Person) -> None:
    await work.tx.save_person(person)
    for table in await work.tables_of(person.id):
        showing.follow_person(table, person)


async def update_group(work: Work, group: Group) -> None:
    await work.tx.save_group(group)
    for table in await work.tables_in(group.id):
        if table.stage.open:
            showing.follow_group(table, group)
