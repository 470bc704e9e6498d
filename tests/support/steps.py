"""Longer steps that many tests take. Hearts are trumps in stacked deals, unless a test says otherwise."""

from collections.abc import Callable
from typing import Any

from bot.tools.sandbox import Group, Message
from tests.support.player import Player
from tests.support.screens import labels, newest
from tests.support.turns import play
from tests.support.world import World

LONG_GAME = ("6s 7d 8c 9s 10d Jc", "6d 7c 8s 9d 10c Js", "6c 7s 8d 9c 10s Jd")
"""Up to three hands that no two moves can finish."""


def doom(stack: Callable[..., None], count: int, loser: int) -> None:
    """Stack a deal in which the others hold an ace each, and the loser nothing to beat it with."""
    hands = ["As", "Ad", "Ac"][: count - 1]
    hands.insert(loser, "6c 7c 8c")
    stack(*hands, leader=(loser - 1) % count)


async def lose(
    world: World, stack: Callable[..., None], players: list[Player], group: Group, loser: Player, **details: Any
) -> Message:
    """A short game in the group that `loser` loses. Returns its result."""
    doom(stack, len(players), players.index(loser))
    await world.deal(players, group, **details)
    await play(players)
    return players[0].sees(group)[-1]


async def time_out(world: World, seconds: float = 61, *, settle: bool = True) -> None:
    """Let the clock of whoever is to act run out."""
    before = await world.db.moves()

    async def moved() -> bool:
        await world.pass_time(seconds, settle=settle)
        return bool(await world.db.moves() != before)

    await world.until(moved)  # More than one jump only if the machine stood still, which restarts clocks.


async def until_moves(world: World, count: int) -> None:
    async def reached() -> bool:
        return len(await world.db.moves()) >= count

    await world.until(reached)


async def assert_time_left(world: World, seconds: float) -> None:
    """Whoever is to act has this long, give or take the few real seconds that a test may take."""
    before = await world.db.moves()
    await world.pass_time(seconds - 8)
    assert await world.db.moves() == before
    await world.pass_time(9)
    assert len(await world.db.moves()) == len(before) + 1


def hand_at(player: Player, title: str) -> Message:
    return next(hand for hand in player.hands if title in hand.text)


async def leave(player: Player) -> None:
    await player.say("/leave")
    question = newest(player.user.chat, lambda message: "Yes, leave" in labels(message))
    assert question
    await player.press(question, "Yes, leave")
