"""Steps for a game that is offered by typing the bot's name."""

from collections.abc import Sequence

from bot.tools.sandbox import Chat, FriendsChat, Message
from tests.support.player import Player
from tests.support.waiting import PATIENCE
from tests.support.world import World


async def friends_in_a_chat(world: World, *, started: bool = True) -> tuple[Player, Player, FriendsChat]:
    anna, boris = [await world.player(name, started=started) for name in ("Anna", "Boris")]
    return anna, boris, world.sandbox.add_friends_chat(anna.user, boris.user)


async def offer(host: Player, chat: Chat, rules: str = "") -> Message:
    answer = await host.user.type_inline(chat, rules).answered(PATIENCE)
    return host.user.send_inline(chat, answer.results[0])


async def sit_down(players: Sequence[Player], message: Message) -> None:
    for player in players:
        await player.press(message, "Join")


async def start_a_game(players: Sequence[Player], chat: Chat, rules: str = "") -> Message:
    message = await offer(players[0], chat, rules)
    await sit_down(players, message)
    await players[0].press(message, "Deal")
    return message
