"""Cards, tokens and erased people are nowhere that they should not be."""

import re
from collections.abc import Iterator

from bot.tools.sandbox import Chat
from engine.cards import cards_in, spell
from tests.soak.evidence import Evidence
from tests.soak.replay import ever_face_up
from tests.soak.stored import StoredTable
from tests.soak.witness import cards_named
from tests.support.screens import CARD

_LOGGED_CARD = re.compile(rf"{CARD.pattern}|(?<![\w.-])(?:10|[2-9JQKA])[shdc]\b")


def leaks(run: Evidence) -> Iterator[str]:
    for message, trail in run.witness.trails.items():
        own = [run.tables[trail.table]] if trail.table in run.tables else _tables_in(run, message.chat)
        for sight in trail.sights:
            run.found["games on shared boards" if sight.number else "screens with cards"] += 1
            tables = [table for table in run.beside(own[0]) if table.number == sight.number] if sight.number else own
            if not any(run.may_see(message.chat.id, table, sight) for table in tables):
                cards = spell(cards_in(sight.cards))
                yield f"message {message.id} in chat {message.chat.id} showed {cards} at {sight.progress}"
    for tap in run.taps:
        if tap.data.startswith("mine ") and tap.answer:
            run.found["answers to My cards"] += 1
            if cards_named(tap.answer.text):
                yield f"My cards named cards to {tap.user_id} in chat {tap.chat_id}"


def frames(run: Evidence) -> Iterator[str]:
    for frame, times in run.witness.frames.items():
        run.found["frames with cards"] += times
        table = run.tables[frame.table]
        games = [game for games in run.positions[table.id].values() for game in games]
        hands = [(game, game.hands[seat]) for game in games for seat in run.seats_of(frame.user, table)]
        # A lobby has no bout, and tells how the game before it ended.
        then = [
            (game, hand) for game, hand in hands if (game.round.number == frame.bout if frame.bout else game.result)
        ]
        known = (hand | ever_face_up(game) for game, hand in then)
        if all(frame.cards & ~cards for cards in known):
            yield f"{frame.user} was sent {spell(cards_in(frame.cards))} in bout {frame.bout} of table {table.id}"
    for page in run.witness.pages:
        run.found["pages left at waiting games"] += 1
        table, shown = run.tables[page.table or ""], page.state.get("game", {})
        counts = [hand.bit_count() for hand in table.game.hands]
        if ("playing", table.game.round.number, counts) != (
            table.stage,
            shown.get("bout"),
            shown.get("counts"),
        ):
            yield f"the page of {page.user.id} does not show table {table.id} as it stands"


def erasures(run: Evidence) -> Iterator[str]:
    run.found["people erased"] = len(run.witness.erased)
    yield from sorted(run.witness.traces)


def log(run: Evidence) -> Iterator[str]:
    for line in run.logs.splitlines():
        run.found["lines"] += 1
        if any(secret in line for secret in run.secrets):
            yield "a line holds a secret"
        elif _LOGGED_CARD.search(line) or line.startswith("Traceback"):
            yield line


def _tables_in(run: Evidence, chat: Chat) -> list[StoredTable]:
    return [table for table in run.games if chat.id in table.chats]
