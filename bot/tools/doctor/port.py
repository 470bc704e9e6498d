"""Whether the bot could listen where it is told to."""

import asyncio
import errno
from collections.abc import AsyncIterator

from bot.config.settings import Settings
from bot.tools.doctor.finding import Finding, Severity


async def findings(settings: Settings) -> AsyncIterator[Finding]:
    if settings.listen is None:
        return
    host, port = settings.listen
    try:
        server = await asyncio.get_running_loop().create_server(
            asyncio.Protocol, host or None, port, start_serving=False
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            yield Finding(Severity.OK, "Port", f"{port} is in use, as it should be only if this bot is running.")
        else:
            yield Finding(
                Severity.FAULT, "Port", f"{settings.variable('listen')} cannot be used: {error.strerror or error}"
            )
    else:
        server.close()
        yield Finding(Severity.OK, "Port", f"{port} is free.")
