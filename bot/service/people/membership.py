"""News of a person or a group, carried to every table that it touches."""

from dataclasses import replace

from bot.i18n import language_for
from bot.model import events
from bot.model.lobby import dealing, roll_call, seating
from bot.model.lobby.lobby import Lobby
from bot.model.outcomes import Outcome, Report
from bot.model.people import Author, Group, Person
from bot.model.play import absence
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.results.closing import close
from bot.model.seat import SeatEvent
from bot.model.stage import Stage
from bot.model.venue_id import GroupVenue
from bot.service.actor import Actor, Caller
from bot.service.permissions import require_served_group
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import archive, call_stops, calls, invites
from bot.storage.queries.talk import tables_still_talking


async def meet_person(work: UnitOfWork, caller: Caller) -> Person | None:
    """The person as they are now. Someone new is stored only once they write to the bot in private."""
    if (author := caller.author) is None:
        return None
    known = await work.tx.person(author.id)
    person = known or Person(author.id, author.name, language_for(author.language_code, work.config.language))
    if caller.on_a_page:
        return person
    language = language_now(known, author, work.config.language)
    reachable = person.reachable or caller.wrote is not None
    if (author.name, language, reachable) != (person.name, person.language, person.reachable):
        person = replace(person, name=author.name, language=language, reachable=reachable)
    if author.username != person.username:
        person = replace(person, username=author.username)
        for former in await work.tx.people_with_username(author.username) if author.username else ():
            await work.tx.save_person(replace(former, username=""))  # Usernames change hands.
    if person is not known and (known or caller.wrote):
        await update_person(work, person)
    if caller.wrote:
        for table in await work.tx.tables_of(person.id):
            if isinstance(table, GameTable):  # Their message now lies below the hand.
                work.save(table.with_display(person.id, last_written=caller.wrote))
            else:
                work.save(roll_call.note_sign_of_life(table, person.id, work.now))
    return person


def language_now(known: Person | None, author: Author, default: str) -> str:
    """The one that they chose, or else their app's."""
    if known and (known.language_chosen or not author.language_code):
        return known.language
    return language_for(author.language_code, default)


async def meet_group(work: UnitOfWork, caller: Caller, sender: Person | None) -> Group:
    """The group as it is now, remembered if it is new. Refuses one that is not served."""
    assert caller.group
    known = await work.tx.group(caller.group)
    if known and known.moved_to:
        known = await work.tx.group(known.moved_to)
    group = known or Group(caller.group, caller.title, sender.language if sender else work.config.language)
    await require_served_group(work, group)
    topics = {caller.topic: caller.topic_name} if caller.topic_name else {}
    group = replace(group, title=caller.title, topics=group.topics | topics)
    if group != known:
        await update_group(work, group)
    return group


@use_case.register
async def rename_group(event: events.GroupRenamed, work: UnitOfWork, by: Actor) -> Outcome:
    if by.group and (group := await work.tx.group(by.group)):
        await update_group(work, replace(group, title=by.caller.title))
    return None


@use_case.register
async def lose_person(event: events.PersonUnreachable, work: UnitOfWork, by: Actor) -> Outcome:
    """The bot cannot write to them: they blocked it, or deleted their account."""
    if person := await work.tx.person(event.user):
        await work.tx.save_person(replace(person, reachable=False))
    for table in await work.tx.tables_of(event.user):
        if (index := table.index_of(event.user)) is None:
            continue
        if isinstance(table, Lobby):
            work.save(seating.remove(table, event.user, work.now))
        else:
            work.save(absence.change_presence(table, index, SeatEvent.WENT_SILENT, work.now))
    return None


@use_case.register
async def regain_person(event: events.PersonReachable, work: UnitOfWork, by: Actor) -> Outcome:
    """Blocking a bot often clears the chat, so their hands are posted afresh."""
    await work.tx.save_person(replace(by.person, reachable=True))
    for table in await work.tx.tables_of(by.id):
        if isinstance(table, GameTable):
            work.save(table.reposted_for(by.id))
    return None


@use_case.register
async def leave_group(event: events.MemberLeft, work: UnitOfWork, by: Actor) -> Outcome:
    """They lose their seat in its lobbies. A game they were dealt into goes on in their own chat."""
    for table in await work.tx.tables_in(by.group) if by.group else ():
        if isinstance(table, Lobby) and (event.user in table.users or table.call_to(event.user)):
            work.save(seating.remove(table, event.user, work.now))
    return None


@use_case.register
async def regain_group(event: events.AddedToGroup | events.GroupWritable, work: UnitOfWork, by: Actor) -> Outcome:
    assert by.group
    added = isinstance(event, events.AddedToGroup)
    if added and await work.tx.group(by.group) is None:
        try:
            group = await meet_group(work, by.caller, by.sender)
        except Refusal:  # A listed group that is upgraded looks like a strange one at first, so it is told nothing.
            return None
        await work.tx.save_group(replace(group, greeted_at=work.date))
        return Report("greeting")
    for table in await work.tx.tables_in(by.group):
        if table.stage.open:
            work.save(table.redrawn().reposted_in_group() if added else table.redrawn())
    return None


@use_case.register
async def move_group(event: events.GroupMoved, work: UnitOfWork, by: Actor) -> Outcome:
    """A group has a new id, as when it becomes a supergroup. The news may come twice, and late."""
    old, early = await work.tx.group(event.old), await work.tx.group(event.new)
    if old.moved_to if old else event.old not in (work.config.allowed_groups or ()):
        return None
    old = old or early or Group(event.old, "", work.config.language)
    new = replace(old, id=event.new, moved_from=event.old, options=(early and early.options) or old.options)
    await work.tx.save_group(new)
    await work.tx.save_group(replace(old, id=event.old, moved_to=event.new))
    await _move_tables(work, GroupVenue(event.old), new)  # Only groups without topics move.
    return None


async def update_person(work: UnitOfWork, person: Person) -> None:
    await work.tx.save_person(person)
    for table in (*await work.tx.tables_of(person.id), *await tables_still_talking(work.tx, {person.id})):
        work.save(table.following_person(person))


async def update_group(work: UnitOfWork, group: Group) -> None:
    await work.tx.save_group(group)
    for table in await work.tx.tables_in(group.id):
        if table.stage.open:
            work.save(table.following_group(group))


async def _move_tables(work: UnitOfWork, old: GroupVenue, group: Group) -> None:
    new = GroupVenue(group.id)
    await work.tx.tables_in(group.id)  # Locks them, so that no other worker finishes a game meanwhile.
    moving, there = await work.tx.tables_in(old.group), await work.venue(new)
    await archive.move_group(work.tx, old, new)
    await invites.move(work.tx, old, new)
    await calls.move(work.tx, old, new)
    await call_stops.move(work.tx, old.group, new.group)
    for table in moving:
        if isinstance(table, Lobby) and not table.stands_apart and there.lobby:
            table = close(table, Stage.CANCELLED)
        elif isinstance(table, GameTable) and there.games:
            table = replace(table, number=0)
        table = replace(table, venue=new)
        # A closed table's hands are not drawn again, so it keeps the title that they show.
        work.save(table.following_group(group) if table.stage.open else table)
    for game in dealing.numbered((await work.venue(new)).games):
        work.save(game)
    if there.lobby and (token := await invites.token_of(work.tx.sql, new)):
        work.save(replace(there.lobby, invite=token))
