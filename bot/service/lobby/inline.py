"""Games in any chat. An offer is only a message, of which we know nothing until someone presses its Join."""

from dataclasses import replace

from bot.model import commands, events
from bot.model.lobby import seating
from bot.model.lobby.lobby import Lobby
from bot.model.outcomes import Outcome
from bot.model.people import Author
from bot.model.refusal import Refusal
from bot.model.venue_id import InlineVenue
from bot.service.actor import Actor
from bot.service.lobby import admission, joining, venues
from bot.service.people.membership import language_now
from bot.service.permissions import is_blocked
from bot.service.unit_of_work import Service, UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import admin
from bot.storage.queries.people import read_people


async def host(service: Service, author: Author) -> tuple[str, bool]:
    """The language of someone who types the bot's name, and whether they may offer a game. It only reads."""
    config = service.config
    async with service.writer.database.reading() as sql:
        known = (await read_people(sql, [author.id])).get(author.id)
        blocked = author.id not in config.owners and await admin.is_blocked(sql, author.id)
    served = config.allowed_groups is None or (known is not None and known.guest)
    return language_now(known, author, config.language), served and not blocked


@use_case.register
async def accept_offer(command: commands.AcceptOffer, work: UnitOfWork, by: Actor) -> Outcome:
    """The first press opens the lobby. Later ones come from phones that have not shown it yet."""
    if (here := by.caller.inline) is None:
        raise Refusal("stale-button")
    tables = (await work.venue(here)).or_its_cup().tables or [await _open(work, here, command, by)]
    return await joining.join(commands.Join(tables[-1].id), work, by)


@use_case.register
async def lose_message(event: events.InlineMessageLost, work: UnitOfWork, by: Actor) -> Outcome:
    """Those in its lobby get their own copies, from which to deal. A game has its hands."""
    if isinstance(lobby := await work.tx.table(event.table), Lobby):
        for seat in lobby.seated:
            lobby = lobby.with_display(seat.user, follows_lobby=True) if seat.user else lobby
        work.save(lobby)
    return None


async def _open(work: UnitOfWork, here: InlineVenue, offer: commands.AcceptOffer, by: Actor) -> Lobby:
    """It is the host's, or failing that the presser's."""
    lobby = seating.announce(await venues.open_lobby(work, here, offer.options), work.now)
    lobby = replace(lobby, board=replace(lobby.board, language=offer.language))
    if offer.host != by.id and await _may_open(work, lobby, offer.host):
        return work.save(replace(lobby, opener=offer.host))
    await admission.require_spare_table(work, by.id, lobby)
    return work.save(replace(lobby, opener=by.id))


async def _may_open(work: UnitOfWork, lobby: Lobby, user: int) -> bool:
    """Someone we do not know may have erased themselves since they sent the offer, so their id is not kept."""
    known = await work.tx.person(user) is not None and not await is_blocked(work, user)
    return known and await admission.has_spare_table(work, user, lobby)
