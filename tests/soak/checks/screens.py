"""Each chat is left with the messages that it should have."""

import math
import time
from collections import defaultdict
from collections.abc import Iterator

from bot.tools.sandbox import Message
from engine.cards import cards_in, spell
from tests.soak.evidence import Evidence
from tests.soak.stored import Look, StoredTable
from tests.soak.witness import Trail

_RECORDED_WITHIN = 5.0
"""A message sent this long before a crash should have had its id stored."""
_DRAWN_WITHIN = 60.0


def screens(run: Evidence) -> Iterator[str]:
    """Each message that should be there is, and each other one of a table has a reason to be."""
    trails = run.witness.trails
    in_chat: defaultdict[int, list[Message]] = defaultdict(list)
    for message in trails:
        if not message.deleted or message in run.witness.hidden:
            in_chat[message.chat.id].append(message)
    right: set[Message] = set()
    still_open = [table for table in run.tables.values() if table.open and table.id not in run.set_aside]
    for table in run.tables.values():
        if table.id in run.set_aside:
            continue
        forms = [table, *_before_erasures(run, table)]
        beside = [other for other in still_open if other.venue == table.venue]
        for chat in {chat for form in forms for chat in form.chats} - {table.inline and table.inline.chat}:
            own = [message for message in in_chat[chat] if trails[message].table in (table.id, None)]
            wanted = [form.messages(chat, run.bot, beside) for form in forms if chat in form.chats]
            for key, due in wanted[0].items():
                fitting = [each[key].look for each in wanted if key in each]
                if showing := [message for message in own if message not in right and _look(message) in fitting]:
                    right.add(showing[-1])
                    run.found["right"] += 1
                elif _was_shut(run, chat, table):
                    run.found["out of the bot's reach"] += 1
                elif due.required and chat in table.chats:
                    yield f"chat {chat} lacks '{key}' of table {table.id}: {due.look.html!r}"
    yield from _leftovers(run, [message for message in trails if not message.deleted and message not in right])


def inline_messages(run: Evidence) -> Iterator[str]:
    for message, sights in run.witness.inline.items():
        tables = [each for each in run.tables.values() if each.inline and each.inline.message == message.inline_id]
        for sight in sights:
            run.found["boards with cards"] += 1
            if not any(run.may_see(message.chat.id, table, sight) for table in tables if table.dealt):
                yield f"an inline message in chat {message.chat.id} showed {spell(cards_in(sight.cards))}"
        if message.deleted or not tables or any(table.id in run.set_aside for table in tables):
            run.found["deleted, unused or set aside"] += 1
        elif message.html in _last_looks(run, tables):
            run.found["right"] += 1
        else:
            yield f"an inline message in chat {message.chat.id} is left showing {message.html!r}"
    if not run.found["boards with cards"]:
        yield "no game was shown in an inline message"


def _last_looks(run: Evidence, tables: list[StoredTable]) -> set[str]:
    """Of an inline message: as its open tables have it, or else any that closed with or after its last game."""
    still_open = [table for table in tables if table.open]
    last_game = max((run.last_open_at[table.id] for table in tables if table.dealt), default=0.0)
    last = [table for table in tables if run.last_open_at.get(table.id, math.inf) >= last_game]
    return {
        due.look.html
        for table in (*still_open, *last)
        for form in (table, *_before_erasures(run, table))
        if form.inline
        for due in form.messages(form.inline.chat, run.bot, still_open).values()
    }


def _before_erasures(run: Evidence, table: StoredTable) -> list[StoredTable]:
    """The earlier states of a closed table that differ from its last by erasures, and by nothing else."""
    return [form for form in run.rewritten if form.id == table.id and form.same_without(run.witness.erased, table)]


def _leftovers(run: Evidence, messages: list[Message]) -> Iterator[str]:
    for message in messages:
        trail = run.witness.trails[message]
        if (table := run.tables.get(trail.table or "")) is None:
            continue
        if table.id in run.set_aside:
            run.found["left by a table that was set aside"] += 1
        elif _is_twin(run, message, trail):
            run.found["twins left by a lost reply or a crash"] += 1
        elif _was_shut(run, message.chat.id, table, trail.changed_at):
            run.found["left behind while out of reach"] += 1
        else:
            spans = [(span.began - trail.sent_at, span.ended - trail.sent_at) for span in run.witness.blackouts]
            near = ", ".join(f"{began:+.1f} to {ended:+.1f}" for began, ended in spans if abs(began) < 30)
            yield (
                f"chat {message.chat.id} is left with a message of table {table.id},"
                f" sent at {time.strftime('%X', time.localtime(trail.sent_at))}"
                f" (last changed {trail.changed_at - trail.sent_at:+.1f} s, mishaps [{near}]): {message.html!r}"
            )


def _was_shut(run: Evidence, chat: int, table: StoredTable, since: float | None = None) -> bool:
    """Whether the chat was closed to the bot when the table was to be drawn. An open one is drawn later."""
    spans = run.witness.shut[chat]
    if table.open:
        return any(span.ended == float("inf") for span in spans)
    closed_at = run.last_open_at[table.id]
    return any(span.ended >= (since or closed_at) and span.began <= closed_at + _DRAWN_WITHIN for span in spans)


def _is_twin(run: Evidence, message: Message, trail: Trail) -> bool:
    """The bot never learnt its id, or crashed before storing it, and has not touched it since."""
    return any(abs(at - trail.sent_at) < 0.1 for at in run.witness.lost_replies[message.chat.id]) or any(
        span.began - _RECORDED_WITHIN <= trail.sent_at and trail.changed_at <= span.ended + 1
        for span in run.witness.blackouts
    )


def _look(message: Message) -> Look:
    return Look(message.html, [(button.label, button.data) for button in message.buttons])
