"""Runs the bot with a wall clock that signals set, short waits and, if one is named, with a promise broken on purpose.

That is to show that the soak notices.
"""

import asyncio
import importlib
import logging
import os
import signal
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from unittest.mock import patch

CLOCK_AHEAD, CLOCK_BACK = signal.SIGUSR1, signal.SIGUSR2
_OFFSETS = {CLOCK_AHEAD: 600, CLOCK_BACK: -3600}
LEASE_SECONDS = 2.0
"""Of a page on a hand. It is cut short, as the turns are, so that many run out."""
_BREATHER_SECONDS, _CUP_WAITS_SECONDS = 1.0, 10.0


def _wrap(owner: object, name: str, wrapper: Callable[..., Any]) -> None:
    """`wrapper` is called with the original, and then its arguments."""
    original = getattr(owner, name)
    patch.object(owner, name, lambda *given, **named: wrapper(original, *given, **named)).start()


def _let_signals_set_the_clock() -> None:
    true_time = time.time

    def set_clock(number: int, _: object) -> None:
        patch("time.time", lambda: true_time() + _OFFSETS[signal.Signals(number)]).start()

    for number in _OFFSETS:
        signal.signal(number, set_clock)


def _import_ahead() -> None:
    """Python would cache half a module that the bot first imports while its disk is full, and fail on it ever after."""
    importlib.import_module("bot.chat.picture.drawing")
    importlib.import_module("PIL.Image").preinit()


def answer_before_commit() -> None:
    from bot.storage.database.transaction import Transaction
    from bot.storage.database.writer import Writer

    commits: set[asyncio.Task[Any]] = set()

    async def write(original: Any, writer: Writer, job: Any, *prefetch: Any) -> Any:
        decided = asyncio.get_running_loop().create_future()

        async def hasty(tx: Transaction) -> Any:
            value = await job(tx)
            if not decided.done():
                decided.set_result(value)
            return value

        commits.add(commit := asyncio.create_task(original(writer, hasty, *prefetch)))
        commit.add_done_callback(commits.discard)
        await asyncio.wait([decided, commit], return_when=asyncio.FIRST_COMPLETED)
        return (decided if decided.done() else commit).result()

    async def slow_disk(original: Any, tx: Transaction) -> None:
        """So that a few kills are enough for one to fall between an answer and its commit."""
        await original(tx)
        await asyncio.sleep(0.25 if tx.changes.moves else 0)

    async def let_go(original: Any, writer: Writer, *batch: Any) -> None:
        """Or the slow commits would keep the file locked for good, against the soak's own writes."""
        await original(writer, *batch)
        await asyncio.sleep(0.03)

    _wrap(Writer, "_run_batch", let_go)
    _wrap(Writer, "write", write)
    _wrap(Transaction, "flush", slow_disk)


def shorten_records() -> None:
    from engine.record import Record

    def write(original: Any, record: Record) -> Any:
        return original(replace(record, moves=record.moves[:-1]) if record.game.result else record)

    _wrap(Record, "write", write)


def stop_clocks() -> None:
    from bot.model.play import clocks

    _wrap(clocks, "due", lambda *_: None)


def count_twice() -> None:
    from bot.storage.queries import totals

    async def club_counts(original: Any, *given: Any) -> Any:
        return [replace(count, games=count.games + 1) for count in await original(*given)]

    _wrap(totals, "club_counts", club_counts)


def count_partners_as_rivals() -> None:
    from bot.storage.queries import totals

    _wrap(totals, "_side", lambda _, result: result["seat"])


def score_backwards() -> None:
    from bot.model.cup.points import MOST
    from bot.model.lobby import cup_lobby

    _wrap(cup_lobby, "points", lambda original, *given: [MOST - each for each in original(*given)])


def deal_a_round_twice() -> None:
    """The final, since the venue has room for its twin."""
    from bot.model.lobby import cup_lobby

    def deal(original: Any, *given: Any, **named: Any) -> Any:
        lobby, games = original(*given, **named)
        return lobby, games + (original(*given, **named)[1] if lobby.cup.final else [])

    _wrap(cup_lobby, "deal", deal)


def crown_everyone() -> None:
    from bot.model.cup import standings

    _wrap(standings, "champions", lambda _, cup: cup.stayed or ())


def seat_twice() -> None:
    from bot.model.lobby import seat_plan

    def plan(original: Any, *given: Any) -> Any:
        first, *others = original(*given)
        return [first, *([first[0], *seats[1:]] for seats in others)]

    _wrap(seat_plan, "plan", plan)


def call_a_stranger() -> None:
    from sqlalchemy import func, select

    from bot.model.seat import Player, Seat
    from bot.service.lobby import rematches
    from bot.storage.database.schema import people

    async def call_back(original: Any, work: Any, lobby: Any, games: Any, seats: Any, caller: Any) -> Any:
        oldest = await work.tx.sql.scalar(select(func.min(people.c.id)).where(people.c.reachable))
        return await original(work, lobby, games, [*seats, Seat(Player(oldest))], caller)

    _wrap(rematches, "call_back", call_back)


def call_without_limit() -> None:
    from bot.service.lobby import calling

    _wrap(calling, "may_call", lambda *_: True)


def forget_who_waits() -> None:
    """After a game that was cancelled."""
    from bot.service.lobby import rematches

    async def after_a_game(original: Any, work: Any, closed: Any) -> None:
        if closed.stage == "finished":
            await original(work, closed)

    _wrap(rematches, "after_a_game", after_a_game)


def restart_the_clock() -> None:
    """Whenever someone leaves or comes back."""
    from bot.model.play import absence, turns

    def change_presence(original: Any, table: Any, index: int, event: Any, now: float, **named: Any) -> Any:
        changed = original(table, index, event, now, **named)
        return table if changed is table else turns.begin_turn(changed, now)

    _wrap(absence, "change_presence", change_presence)


def wipe_votes() -> None:
    """Whenever someone leaves."""
    from bot.model.play import absence

    _wrap(absence, "leave", lambda original, table, *given: original(replace(table, votes=()), *given))


def lock_out_of_order() -> None:
    """Workers wait for a lock whenever they come to need it. A run without workers misses this."""
    from bot.storage.cluster.locks import Locks

    async def take(_: Any, locks: Locks, kind: Any, *names: object) -> None:
        await locks.wait_for(locks.held | set(map(kind.key, names)))

    _wrap(Locks, "take", take)


def skip_last_board() -> None:
    from bot.chat.outbound.client import MessageClient
    from bot.chat.outbound.planner import Edit

    async def make(original: Any, client: MessageClient, chat: int, call: Any, photo: Any) -> Any:
        is_last_board = chat < 0 and isinstance(call, Edit) and not call.content.keyboard
        return None if is_last_board else await original(client, chat, call, photo)

    _wrap(MessageClient, "make", make)


def hand_to_group() -> None:
    from bot.chat.outbound import screen_sync

    def wanted(original: Any, table: Any, chat: int, bot: Any, beside: Any) -> Any:
        messages = original(table, chat, bot, beside)
        game, user = table.view(None).game, next(iter(table.users_by_seat), None)
        board = next((key for key in messages if key.startswith("board")), None)
        if board and user and game and game.bout == 3:
            hand = next(iter(original(table, user, bot).values()))
            messages[board] = replace(hand, starts_turn=None, essential=False)
        return messages

    _wrap(screen_sync, "wanted", wanted)


def hand_to_page() -> None:
    from bot.live import game_frames
    from engine.cards import deck

    def game(original: Any, told: Any) -> Any:
        unseen = set(deck(told.view.rules.deck)).difference(told.view.hand, told.view.discards)
        return original(told) | {"others": game_frames.spelled(unseen if told.view.bout == 3 else ())}

    _wrap(game_frames, "game", game)


def keep_leases() -> None:
    """Only a page that says so gives a hand back."""
    from bot.model.play import live_table

    _wrap(live_table, "lease_ends", lambda *_: [])
    _wrap(live_table, "end_expired", lambda _, table, now: table)


def trust_the_page() -> None:
    """Whoever has had a page open is not reminded in the chat."""
    from bot.model.play import clocks

    def remind(original: Any, table: Any, index: int, *, after: float) -> Any:
        seat = table.seats[index]
        if seat.display.visit:
            return table.with_seat(index, replace(seat, reminded_after=after))
        return original(table, index, after=after)

    _wrap(clocks, "_remind", remind)


def never_slow_down() -> None:
    """A run of under 50 games has no spell of flood limits, and misses this."""
    patch("bot.chat.outbound.budget._SLOWER", 1).start()


def look_up_in_the_writer() -> None:
    """One chat's look-ups hold up every other chat's commits."""
    from bot.chat.inbound.intake import Intake

    async def look_up(original: Any, intake: Any, *given: Any) -> None:
        await intake._run(lambda _: original(intake, *given))

    _wrap(Intake, "_look_up", look_up)


def share_connections() -> None:
    """All chats draw on one pool, which those whose calls hang then use up."""
    import aiohttp

    _wrap(aiohttp.TCPConnector, "__init__", lambda original, self, **named: original(self, **named | {"limit": 100}))


def keep_the_erased() -> None:
    from bot.storage.database.transaction import Transaction

    _wrap(Transaction, "delete_person", lambda *_: asyncio.sleep(0))


def log_token() -> None:
    logging.warning("Starting with %s", os.environ["DURAK_TOKEN"])


SABOTAGES = {
    sabotage.__name__.replace("_", "-"): sabotage
    for sabotage in (
        answer_before_commit,
        shorten_records,
        stop_clocks,
        count_twice,
        count_partners_as_rivals,
        score_backwards,
        deal_a_round_twice,
        crown_everyone,
        seat_twice,
        call_a_stranger,
        call_without_limit,
        forget_who_waits,
        restart_the_clock,
        wipe_votes,
        lock_out_of_order,
        skip_last_board,
        hand_to_group,
        hand_to_page,
        keep_leases,
        trust_the_page,
        never_slow_down,
        look_up_in_the_writer,
        share_connections,
        keep_the_erased,
        log_token,
    )
}

if __name__ == "__main__":
    from bot.cli import main

    _let_signals_set_the_clock()
    _import_ahead()
    patch("bot.model.play.live_table.LEASE", LEASE_SECONDS).start()
    patch("bot.model.lobby.cup_lobby.BREATHER", _BREATHER_SECONDS).start()
    patch("bot.model.deadlines.CUP_WAITS", _CUP_WAITS_SECONDS).start()
    if sys.argv[1:]:
        SABOTAGES[sys.argv.pop()]()
    main()
