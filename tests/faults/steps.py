"""Steps that hold for any deal, and that do not wait for screens which a fault is holding up."""

import contextlib
import json

import aiosqlite

WRITES = ("send", "edit", "delete")


def a_move(player):
    """A button that makes a whole move with one tap."""
    return next(button for button in player.hand.buttons if button.data.startswith(("move ", "pass ")))


async def make_moves(world, players, count):
    for _ in range(count):
        player = await world.until(lambda: next((p for p in players if p.choices), None), timeout=60)
        await player.move(a_move(player))


async def press_a_move(world, players):
    """Returns the tap, without waiting for its answer."""
    player = await world.to_act(players)
    return player.user.press(player.hand, a_move(player))


async def resign(world, player):
    player.user.send(player.user.chat, "/leave")
    question = await world.until(
        lambda: next((m for m in player.sees() if any("resign" in b.label for b in m.buttons)), None)
    )
    await player.tap(question, "resign")


async def jump(world, seconds):
    """Move the clock, and wait until every table that fell due has been looked at."""
    world.clock.advance(seconds)

    async def nothing_due():
        return not await world.sql("SELECT 1 FROM tables WHERE due_at < :soon", soon=world.clock.now() + 0.5)

    await world.until(nothing_due)


async def until_moves(world, count):
    async def reached():
        return len(await world.moves()) >= count

    await world.until(reached)


async def assert_the_clock_starts_afresh(world):
    """For a game with no move yet, at the default pace."""
    await world.pass_time(30)
    assert await world.moves() == []
    for _ in range(5):
        await world.pass_time(31)
        if await world.moves():
            break
    assert len(await world.moves()) == 1


async def seats(world):
    [(state,)] = await world.sql("SELECT state FROM tables WHERE venue IS NOT NULL")
    return json.loads(state)["seats"]


def writes(world, chat, since=0):
    """The calls that count against a chat's flood limit."""
    calls = world.sandbox.calls[since:]
    return [call for call in calls if call.method.startswith(WRITES) and call.params.get("chat_id") == chat.id]


def results_in(group):
    return [message for message in group.messages if any("Play again" in b.label for b in message.buttons)]


@contextlib.asynccontextmanager
async def locked(database):
    """Another program holds the SQLite file's write lock."""
    async with aiosqlite.connect(database, isolation_level=None, timeout=20) as other:
        await other.execute("BEGIN IMMEDIATE")
        yield
