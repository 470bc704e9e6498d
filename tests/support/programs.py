"""Servers from Debian, run on loopback for the length of a test."""

import asyncio
import contextlib
import socket
import subprocess
from collections.abc import AsyncIterator
from pathlib import Path

from tests.support.waiting import until


@contextlib.asynccontextmanager
async def serving(*command: str | Path, port: int, log: Path) -> AsyncIterator[None]:
    def listens() -> bool:
        assert process.returncode is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with log.open("wb") as output:
        process = await asyncio.create_subprocess_exec(*command, stdout=output, stderr=subprocess.STDOUT)
    try:
        await until(listens)
        yield
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
