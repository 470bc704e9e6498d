"""The demo's life: a sandbox, a page, and the real bot as a child process in a folder that is thrown away."""

import asyncio
import signal
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import Fatal
from bot.tools.demo.live_proxy import LiveProxy
from bot.tools.demo.messenger import Messenger, Status
from bot.tools.demo.server import serving
from bot.tools.sandbox import Sandbox
from bot.tools.sandbox.process import BotProcess

_HISTORY = 60
_GROUP_RATE = 6000
"""Messages a minute, so that a visitor can leaf through the lobby's pages. Every other limit is the default."""
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


async def run(port: int) -> None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))

    with TemporaryDirectory(prefix="durak-demo-") as folder:
        async with Sandbox(history=_HISTORY) as sandbox, Messenger(sandbox) as messenger:
            sandbox.version = (10, 5)  # So that the bot can switch inline mode on.
            proxy = LiveProxy()
            async with serving(messenger, proxy, port) as url:
                bot = BotProcess(sandbox, Path(folder), group_rate=_GROUP_RATE, listen=proxy.listen, public_url=url)
                print(f"Open {url} to play. Ctrl-C ends the demo and forgets its games.", flush=True)
                keeper = asyncio.create_task(_keep_running(bot, messenger))
                keeper.add_done_callback(lambda _: stop.set())
                await stop.wait()
                keeper.cancel()
                with suppress(asyncio.CancelledError):
                    await keeper


async def _keep_running(bot: BotProcess, messenger: Messenger) -> None:
    try:
        await bot.start()
        await messenger.set_the_scene()
        while True:
            messenger.show(Status.RUNNING)
            while messenger.status is Status.RUNNING:
                if not bot.running:
                    raise Fatal(f"The bot stopped by itself:\n{bot.log}")
                await asyncio.sleep(0.1)
            await bot.stop()
            await bot.start()
    except RuntimeError as error:
        raise Fatal(str(error)) from None
    finally:
        try:
            if bot.running:
                await bot.stop()  # Gently first, so that it takes its own workers along.
        finally:
            await bot.kill()
