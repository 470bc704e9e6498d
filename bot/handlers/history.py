"""Finished games: the counts, a record to keep, a review, and erasing oneself from them."""

import json
from datetime import UTC, datetime

from bot.handlers.call import NOTE, Call
from bot.handlers.command import Command
from bot.handlers.finding import my_tables
from bot.handlers.press import Press
from bot.host import happenings
from bot.screens import counts, results
from bot.screens.content import Content, Note, Verb, button, paragraphs
from bot.screens.menus import NO_TABLE
from bot.screens.names import as_text, names, private_table_name
from bot.storage import archive
from bot.storage.archive import Kind
from bot.tables.people import NAME_LENGTH, tidy
from bot.tables.refusal import Refusal
from bot.tables.table import Seat, club_of, group_of
from engine.players.review import reviewable
from engine.record import Record

_MY_TABLES = 5
_ASK, _CONFIRM, _KEEP = "ask", "yes", "no"


async def duraks(call: Call, command: Command) -> None:
    if call.in_group:
        venues, most = [(await call.place()).venue], counts.LINES_IN_A_GROUP
    else:
        venues, most = await archive.venues_of(call.tx.sql, call.person.id, _MY_TABLES), counts.LINES_A_TABLE
    text = paragraphs(*[await _count_at(call, venue, most) for venue in venues])
    for page in counts.pages(text or call.html("count-none")):
        await call.reply(Content(page))


async def stats(call: Call, command: Command) -> None:
    club = club_of((await call.place()).venue) if call.in_group else None
    if call.in_group and (other := command.replied_to):
        player = Seat(other.id, tidy(other.full_name, NAME_LENGTH))
    else:
        player = Seat(call.person.id, call.person.name)
    assert player.user
    record = await archive.stats(call.tx.sql, player.user, club)
    await call.reply(Content(counts.stats(player, record, call.words, everywhere=club is None)))


async def record(call: Call, command: Command) -> None:
    game = await archive.last_of(call.tx.sql, call.person.id)
    if game is None:
        raise Refusal("no-record")
    finished = datetime.fromtimestamp(game.finished_at, UTC)
    called = [seat.name or name for seat, name in zip(game.seats, names(game.seats, call.words), strict=True)]
    text = json.dumps(game.record | {"names": called, "date": f"{finished:%Y-%m-%d}"}, ensure_ascii=False)
    name = f"durak-{finished:%Y-%m-%d}-{game.id}.json"
    await call.reply(Content(call.html("record-caption")), file=(name, text + "\n"))


async def review_pressed(call: Call, press: Press) -> None:
    game = await archive.game(call.tx.sql, press.table)
    user, words, services = call.person.id, call.own_words, call.services
    if game is None or game.durak is None or game.durak.user != user:
        raise Refusal("stale-button")
    played = Record.read(game.record)
    if not reviewable(played):
        raise Refusal("stale-button")
    if services.thinker.reviewing:
        raise Refusal("review-busy")
    seat = game.seats.index(game.durak)

    async def review() -> None:
        verdict = await services.thinker.review(played, seat)
        note = NOTE.dump(Note(results.review(verdict, played, seat, words)))
        await services.store.write(lambda tx: tx.add_note(user, note))

    call.toast("toast-reviewing")
    call.afterwards = review


async def privacy(call: Call, command: Command) -> None:
    person = call.person
    text = call.html(
        "privacy",
        id=person.id,
        name=as_text(person.name),
        games=await archive.games_of(call.tx.sql, person.id),
        tables=len(await my_tables(call)),
    )
    erase = button(call.words.plain("button-erase"), Verb.ERASE, NO_TABLE, _ASK, style="danger")
    await call.reply(Content(text, ((erase,),)))


async def erase_pressed(call: Call, press: Press) -> None:
    if call.in_group:
        raise Refusal("stale-button")
    step = press.one_of(0, (_ASK, _CONFIRM, _KEEP))
    if step == _ASK:
        # Keep comes where Erase was, so that a double tap erases nothing.
        keep = button(call.words.plain("button-keep"), Verb.ERASE, NO_TABLE, _KEEP)
        yes = button(call.words.plain("button-erase-confirm"), Verb.ERASE, NO_TABLE, _CONFIRM, style="danger")
        await call.replace(Content(call.html("confirm-erase"), ((keep,), (yes,))))
        call.toast("toast-confirm")
        return
    if step == _CONFIRM:
        await happenings.erase(call.host, call.person.id)
    key = "erased" if step == _CONFIRM else "not-erased"
    await call.replace(Content(call.html(key)))
    call.toast(key)


async def _count_at(call: Call, venue: str, most: int) -> str:
    sql = call.tx.sql
    all_time = await archive.club_counts(sql, club_of(venue))
    if not all_time:
        return ""
    last = await call.host.last_of_series(venue)
    series = await archive.series_counts(sql, last.series, Kind.COUNTED) if last else []
    if where := group_of(venue):
        group = await call.tx.group(where[0])
        title = as_text(group.title) if group and group.title else call.words.plain("unnamed-group")
    else:
        title = private_table_name(venue, call.words)
    return counts.duraks(title, all_time, series, call.words, most)
