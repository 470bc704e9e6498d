"""`durak-bot demo`."""

import asyncio
from typing import Annotated

import typer


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The page's port; 0 picks a free one.")] = 8036,
) -> None:
    """Play in a browser against the real bot, with no token and no network."""
    from bot.tools.demo.lifecycle import run  # On use, so that the other commands start fast.

    asyncio.run(run(port))
