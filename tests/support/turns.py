"""The play loop: players take their turns, one at a time."""

from collections.abc import Awaitable, Callable, Sequence

from bot.tools.sandbox import Tap
from tests.support.player import Player
from tests.support.waiting import until

_PATIENCE = 60  # A turn may have to wait for a lost worker's lease, or for a computer player.


async def to_act(players: Sequence[Player]) -> Player:
    return await until(lambda: next((player for player in players if player.choices), None), _PATIENCE)


async def play(
    players: Sequence[Player],
    moves: int | None = None,
    *,
    how: Callable[[Player], Awaitable[object]] = Player.move,
    settle: bool = True,
) -> None:
    """Take exactly `moves` turns. Without it, play until no game is left, and then `settle`."""
    made = 0
    while made != moves:
        if moves is None:
            await until(lambda: any(p.choices for p in players) or not any(p.playing for p in players), _PATIENCE)
            if not any(player.playing for player in players):
                break
        await how(await to_act(players))
        made += 1
    if moves is None and settle:
        await players[0].settle()


async def press_a_move(players: Sequence[Player]) -> Tap:
    """Returns the tap, without waiting for its answer."""
    player = await to_act(players)
    return player.user.press(player.hand, player.whole_move)
