"""The real bot as a child process, pointed at a sandbox."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from bot.tools.sandbox.sandbox import Sandbox

_OPERATORS_OWN = re.compile(r"DURAK_.*|DATABASE_URL|PORT", re.IGNORECASE)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


class BotProcess:
    """Runs in `folder`, which gets its SQLite file and its log. Leaving the `async with` kills it."""

    def __init__(
        self,
        sandbox: Sandbox,
        folder: Path,
        command: Sequence[str] = (sys.executable, "-m", "bot"),
        **settings: object,
    ) -> None:
        """`settings` are named as in `.env`, without the prefix and in any case: `turn_seconds=5`."""
        self.settings = {"token": sandbox.token, "api_url": sandbox.url, **settings}
        self.log_file = folder / f"bot-{id(self):x}.log"
        self._folder, self._command = folder, command
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int:
        assert self._process
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def log(self) -> str:
        return self.log_file.read_text("utf-8")

    def launch(self) -> None:
        """Start it, without waiting for it to be ready."""
        inherited = {name: value for name, value in os.environ.items() if not _OPERATORS_OWN.fullmatch(name)}
        own = {f"DURAK_{name.upper()}": str(value) for name, value in self.settings.items()}
        with self.log_file.open("ab") as log:
            self._process = subprocess.Popen(
                self._command,
                cwd=self._folder,
                env=inherited | {"no_proxy": "127.0.0.1"} | own,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self, timeout: float = 60) -> None:
        ready = "is hosting games"
        starts = self.log.count(ready) if self._process else 0
        self.launch()
        async with asyncio.timeout(timeout):
            while self.log.count(ready) == starts:
                if not self.running:
                    raise RuntimeError(f"The bot did not start:\n{self.log}")
                await asyncio.sleep(0.05)

    def send(self, number: signal.Signals) -> None:
        assert self._process
        self._process.send_signal(number)

    async def wait(self, timeout: float = 30) -> int:
        """Its exit status."""
        assert self._process
        return await asyncio.to_thread(self._process.wait, timeout)

    async def stop(self) -> int:
        self.send(signal.SIGTERM)
        return await self.wait()

    async def kill(self) -> None:
        if self._process:
            self._process.kill()
            await self.wait()

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.kill()
