"""Play one whole game through the installed `durak-bot` command. Run it with that installation's Python."""

import asyncio
import sys
import tempfile
from pathlib import Path

import bot
from bot.sandbox import Sandbox
from bot.sandbox.process import BotProcess


async def main(folder):
    command = [str(Path(sys.executable).with_name("durak-bot"))]
    unhurried = {"group_rate": 1e6, "private_rate": 1e6, "user_rate": 10**6}
    async with Sandbox() as sandbox, BotProcess(sandbox, folder, command, **unhurried) as process:
        anna, boris = sandbox.add_user("Anna"), sandbox.add_user("Борис", language="ru")
        group = sandbox.add_group("Friends", [anna, boris])
        for player in (anna, boris):
            player.start()
        await sandbox.until(lambda: all(any(m.from_bot for m in player.sees()) for player in (anna, boris)))
        anna.send(group, "/new")
        [board] = await sandbox.until(lambda: [message for message in anna.sees(group) if message.buttons])
        await boris.press(board, "Join").answered()
        await anna.press(board, "Deal").answered()

        def over():
            return "is the durak" in board.text or "A draw" in board.text

        def turn():
            return next(((player, m) for player in (anna, boris) for m in player.sees() if "👉" in m.text), None)

        while await sandbox.until(lambda: over() or turn(), 20) is not True:
            player, hand = turn()
            before = hand.text
            await player.press(hand, next(button for button in hand.buttons if button.style)).answered()
            await sandbox.until(lambda hand=hand, before=before: hand.text != before, 20)
        assert board.photo, "the board was not drawn"
        assert "дурак" in boris.sees()[1].text.lower(), "the Russian words are missing"
        assert await process.stop() == 0, process.log
    print(f"The installed bot hosted a game: {board.text.splitlines()[-3]}")


assert Path(sys.prefix) in Path(bot.__file__).parents, "this is the checkout, not an installation"
with tempfile.TemporaryDirectory() as name:
    asyncio.run(asyncio.wait_for(main(Path(name)), 120))
