"""Play one whole game through the installed `durak-bot` command. Run it with that installation's Python."""

import asyncio
import sys
import tempfile
from pathlib import Path
from random import Random

import bot
from bot.tools.sandbox import Sandbox
from bot.tools.sandbox.process import BotProcess

sys.path.append(str(Path(__file__).parent.parent))  # Last, so that only `tests` comes from the checkout.
from tests.support.player import Player
from tests.support.screens import results_in
from tests.support.turns import play
from tests.support.waiting import until


async def main(folder):
    command = [str(Path(sys.executable).with_name("durak-bot"))]
    unhurried = {"group_rate": 1e6, "private_rate": 1e6, "user_rate": 10**6}
    unhurried |= {"throw_in_seconds": 0, "double_tap_seconds": 0}
    async with Sandbox() as sandbox, BotProcess(sandbox, folder, command, **unhurried) as process:
        users = [sandbox.add_user("Anna"), sandbox.add_user("Борис", language="ru")]
        anna, boris = players = [Player(user, Random(1)) for user in users]
        group = sandbox.add_group("Friends", users)
        for player in players:
            await player.ask("/start")
        lobby = await anna.ask("/new", group)
        await boris.tap(lobby, "Join")
        await anna.tap(lobby, "Deal")
        await until(lambda: anna.playing and boris.playing and anna.sees(group)[-1:] not in ([], [lobby]))
        board = anna.sees(group)[-1]
        await play(players)
        await until(lambda: results_in(group))
        assert board.photo, "the board was not drawn"
        assert "дурак" in boris.sees()[0].text.lower(), "the Russian words are missing"
        assert await process.stop() == 0, process.log
    print(f"The installed bot hosted a game: {' / '.join(board.text.splitlines())}")


assert Path(sys.prefix) in Path(bot.__file__).parents, "this is the checkout, not an installation"
with tempfile.TemporaryDirectory() as name:
    asyncio.run(asyncio.wait_for(main(Path(name)), 120))
