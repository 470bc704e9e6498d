"""The database and its backups. It is opened to be read only: not created, locked or migrated."""

import os
from collections.abc import AsyncIterator
from pathlib import Path

from sqlalchemy import URL, inspect, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.clock import Clock
from bot.config.settings import Settings
from bot.errors import Fatal
from bot.storage.database import postgres
from bot.storage.database.engine import describe, is_postgres, sqlite_file
from bot.storage.database.migrating import refuse_if_foreign, refuse_if_newer
from bot.storage.database.schema import REVISION
from bot.storage.maintenance import ledger
from bot.storage.maintenance.backups import Backups
from bot.storage.maintenance.soundness import condition, read_only_uri
from bot.storage.maintenance.volume_check import refuse_throwaway_storage
from bot.storage.queries import admin, identity
from bot.tools.doctor.finding import Finding, Severity


async def findings(settings: Settings) -> AsyncIterator[Finding]:
    location, called = settings.database.get_secret_value(), settings.variable("database")
    try:
        refuse_throwaway_storage(location)
    except Fatal as error:
        yield Finding(Severity.NOTE if settings.throwaway else Severity.FAULT, "Database", str(error))
    try:
        if is_postgres(location):
            name, engine = postgres.name_of(location), postgres.engine(postgres.connect_arguments(location), size=1)
        elif file := _existing_file(location):
            name, engine = str(file), _read_only(file)
        else:
            yield Finding(Severity.OK, "Database", f"{sqlite_file(location)} will be created at the first start.")
            return
        try:
            async with engine.connect() as sql:
                found = await _examine(sql, name, settings)
        finally:
            await engine.dispose()
    except Fatal as error:
        yield Finding(Severity.FAULT, "Database", str(error))
    except Exception as error:  # Each driver, and the file system, has errors of its own.
        fix = "Check the URL, and that the server runs" if is_postgres(location) else "Check it, or restore a backup"
        yield Finding(Severity.FAULT, "Database", f"{called} cannot be used ({describe(error)}). {fix}.")
    else:
        for finding in found if is_postgres(location) else [*found, _backups(location, settings.backups)]:
            yield finding


def _existing_file(location: str) -> Path | None:
    file = sqlite_file(location)
    for path in (file.parent, file) if file.exists() else (file.parent,):
        if not os.access(path, os.W_OK):
            raise Fatal(f"{path} is missing or cannot be written. Give it to the bot's user, or set DURAK_DATABASE.")
    backups = Backups(location, 0, Clock())
    backups.refuse_a_lost_database(in_a_hurry=False)
    if not backups.kept() and condition(file) == "damaged":
        raise Fatal(f"{file} is damaged. Run `durak-bot restore FILE` to restore a backup, or move it away.")
    ledger.refuse_if_unusable(file)
    return file if file.exists() else None


def _read_only(file: Path) -> AsyncEngine:
    return create_async_engine(URL.create("sqlite+aiosqlite", database=read_only_uri(file), query={"uri": "true"}))


async def _examine(sql: AsyncConnection, name: str, settings: Settings) -> list[Finding]:
    called, revision = settings.variable("database"), None
    await sql.run_sync(refuse_if_foreign, called)
    if await sql.run_sync(lambda connection: inspect(connection).has_table("alembic_version")):
        revision = await sql.scalar(text("SELECT version_num FROM alembic_version"))
    if sql.dialect.name == "postgresql":
        await _require_usable(sql, name, will_migrate=revision != REVISION)
    if revision is None:
        return [Finding(Severity.OK, "Database", f"{name} is empty, and will be set up at the first start.")]
    if revision != REVISION:
        refuse_if_newer(revision, called)
        return [
            Finding(
                Severity.NOTE, "Database", f"{name} will be migrated from {revision} to {REVISION} at the next start."
            )
        ]
    if settings.token:
        await identity.refuse_another_bot(sql, settings.bot_id, settings.replaces_bot)
    found = [Finding(Severity.OK, "Database", f"{name} is up to date.")]
    if (file := Path(name)).is_file() and condition(ledger.file_of(file)) != "sound":
        lost = f"{ledger.file_of(file)} is missing or empty, so a new one is begun. If you can, put it back."
        found.append(Finding(Severity.NOTE, "Database", lost))
    if await admin.maintenance_reason(sql):
        found.append(
            Finding(Severity.NOTE, "Database", "Nothing is being dealt. To end that, send /admin maintenance off.")
        )
    return found


async def _require_usable(sql: AsyncConnection, name: str, *, will_migrate: bool) -> None:
    if await sql.scalar(text("SHOW transaction_read_only")) == "on":
        raise Fatal(f"{name} is read-only. Give the URL of the primary server.")
    if will_migrate and not await sql.scalar(text("SELECT has_schema_privilege(current_schema(), 'CREATE')")):
        raise Fatal(f"The user of {name} may not create tables. Make it the database's owner.")


def _backups(location: str, days: int) -> Finding:
    backups = Backups(location, days, Clock())
    if not days:
        left = f" Delete the old ones in {backups.folder}, which erasure does not reach." if backups.kept() else ""
        return Finding(Severity.NOTE, "Backups", f"None are made. To have them, unset DURAK_BACKUPS.{left}")
    if backups.folder.exists() and not os.access(backups.folder, os.R_OK | os.W_OK):
        return Finding(Severity.FAULT, "Backups", f"{backups.folder} cannot be written. Give it to the bot's user.")
    try:
        backups.must_give_way()
    except Fatal as error:
        return Finding(Severity.FAULT, "Backups", f"{error}.")
    if (kept := backups.kept()) and (state := condition(kept[-1])) != "sound":
        return Finding(Severity.FAULT, "Backups", f"{kept[-1]} is {state}. Check the disk, and delete that file.")
    if kept:
        return Finding(Severity.OK, "Backups", f"The latest is {kept[-1]}, and it is sound.")
    return Finding(Severity.OK, "Backups", "The first is made a minute after the start.")
