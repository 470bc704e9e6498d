"""The `durak-bot` command. The bot's own modules are imported on use, so that the other commands start fast."""

import asyncio
import gc
import logging
import signal
import sys
from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from bot.errors import Fatal
from bot.tools.demo.command import demo
from bot.tools.records.hint import hint
from bot.tools.records.replay import replay
from bot.tools.records.simulate import simulate

log = logging.getLogger("bot")
cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@cli.callback(invoke_without_command=True)
def serve(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Play Durak with friends in Telegram. With no command, runs the bot; DURAK_TOKEN must be set."""
    if version:
        print(f"durak-bot {metadata.version('durak-bot')}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    from bot import logs, open_files
    from bot.config import settings_advice
    from bot.config.settings import Settings

    if sys.platform == "win32":
        from asyncio import run
    else:
        from uvloop import run

    open_files.raise_limit()
    settings = Settings.load()
    if settings.token is None:
        raise Fatal(settings_advice.why_no_token())
    logs.configure(settings.log_level, settings.secrets)
    for sentence in settings_advice.without_effect():
        log.warning(sentence)

    async def run_until_signalled() -> None:
        stop = asyncio.Event()
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        gc.disable()  # Modules never become garbage. Scanning them slows the start, and pauses play later.
        from bot import app

        gc.freeze()
        # One batch of taps has over 10,000 objects in flight, and none in a cycle. A full collection takes 40 ms.
        gc.set_threshold(50_000, 10, 50)
        gc.enable()
        await app.run(settings, stop)

    try:
        run(run_until_signalled())
    except Fatal:
        raise
    except Exception:  # Through the log, which redacts.
        log.exception("The bot stopped on an error. Its games will resume at the next start.")
        raise typer.Exit(1) from None


for command in (demo, replay, simulate, hint):
    cli.command()(command)


@cli.command()
def doctor() -> None:
    """Check the settings, Telegram and the database. Changes nothing, and is safe beside a running bot."""
    from bot.tools.doctor import checkup

    if not asyncio.run(checkup.run()):
        raise typer.Exit(1)


@cli.command()
def backup(file: Annotated[Path, typer.Argument(help="Where to write the copy.")]) -> None:
    """Write a consistent copy of the SQLite database, also while the bot runs."""
    from bot.config.settings import Settings
    from bot.storage.maintenance import copying

    copying.backup(Settings.load().database.get_secret_value(), file)
    print(f"Wrote {file}.")


@cli.command()
def restore(
    file: Annotated[Path | None, typer.Argument(help="The backup. Without one, the newest that is sound.")] = None,
) -> None:
    """Put a backup in place of the SQLite database, and keep what it replaces. Stop the bot first."""
    from bot.clock import Clock
    from bot.config.settings import Settings
    from bot.storage.database.engine import is_postgres
    from bot.storage.maintenance import restoring
    from bot.storage.maintenance.backups import Backups

    settings = Settings.load()
    if is_postgres(location := settings.database.get_secret_value()):
        raise Fatal("DURAK_DATABASE is not an SQLite file. Restore PostgreSQL with its own tools: see docs/backups.md.")
    restored = restoring.restore(Backups(location, settings.backups, Clock()), file)
    print(f"Restored {restored.backup}.")
    if restored.replaced:
        print(f"What it replaced is {restored.replaced}. The bot deletes it in time: to keep it, move it away.")
    if restored.may_revive:
        print(
            "Erasures and blocks since that backup may be undone: neither the ledger nor the replaced database"
            " tells of them all. Block again, and ask your players to erase again."
        )
    print("Now start the bot.")
    if restored.by_an_earlier_release:
        print(
            "If you go back to the earlier release that wrote this backup, it will bring back those who have erased"
            " themselves since, lift later blocks, and play on games whose cards may have been shown."
        )


@cli.command()
def move_to_postgres(
    url: Annotated[str, typer.Argument(help="The postgresql:// URL of an empty database.")],
) -> None:
    """Copy the SQLite database into PostgreSQL, games in progress included. Stop the bot first."""
    from bot.clock import Clock
    from bot.config.settings import Settings
    from bot.storage.maintenance import copying
    from bot.storage.maintenance.backups import Backups

    settings = Settings.load()
    file = settings.database.get_secret_value()
    backups = Backups(file, settings.backups, Clock())
    backups.refuse_a_lost_database(in_a_hurry=False)
    rows = asyncio.run(copying.move_to_postgres(file, url, backups.before_migration))
    print(f"Copied. Tables: {rows['tables']}, finished games: {rows['games']}, people: {rows['people']}.")
    print("Now set DURAK_DATABASE to that URL, and start the bot.")
    print("Once it works, delete the SQLite file, its ledger and its backups: erasure will no longer reach them.")


def main() -> None:
    try:
        cli()
    except Fatal as error:
        sys.exit(str(error))
