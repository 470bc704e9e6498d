"""The database and its backups. It is opened to be read only: not created, locked or migrated."""

import os
from collections.abc import AsyncIterator
from pathlib import Path

from sqlalchemy import URL, inspect, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.clock import Clock
from bot.config.settings import Settings
from bot.doctor.finding import Finding, Level
from bot.errors import Fatal
from bot.storage import admin, identity, postgres
from bot.storage.backups import Backups
from bot.storage.database import describe, is_postgres
from bot.storage.lasting import throwaway_warning
from bot.storage.migrating import refuse_if_foreign, refuse_if_newer
from bot.storage.schema import REVISION


async def findings(settings: Settings) -> AsyncIterator[Finding]:
    location, called = settings.database.get_secret_value(), settings.variable("database")
    if warning := throwaway_warning(location):
        yield Finding(Level.FAULT, "Database", warning)
    try:
        if is_postgres(location):
            name, engine = postgres.name_of(location), postgres.engine(postgres.connect_arguments(location), size=1)
        elif file := _existing_file(location):
            name, engine = str(file), _read_only(file)
        else:
            yield _not_there_yet(location)
            return
        try:
            async with engine.connect() as sql:
                found = await _examine(sql, name, settings)
        finally:
            await engine.dispose()
    except Fatal as error:
        yield Finding(Level.FAULT, "Database", str(error))
    except Exception as error:  # Each driver, and the file system, has errors of its own.
        fix = "Check the URL, and that the server runs" if is_postgres(location) else "Check it, or restore a backup"
        yield Finding(Level.FAULT, "Database", f"{called} cannot be used ({describe(error)}). {fix}.")
    else:
        for finding in found if is_postgres(location) else [*found, _backups(location, settings.backups)]:
            yield finding


def _existing_file(location: str) -> Path | None:
    file = Path(location).expanduser().resolve()
    for path in (file.parent, file) if file.exists() else (file.parent,):
        if not os.access(path, os.W_OK):
            raise Fatal(f"{path} is missing or cannot be written. Give it to the bot's user, or set DURAK_DATABASE.")
    return file if file.exists() else None


def _not_there_yet(location: str) -> Finding:
    file = Path(location).expanduser().resolve()
    if kept := Backups(location, 0, Clock()).kept():
        return Finding(Level.FAULT, "Database", f"{file} is gone. Restore {kept[-1][1]}, or move the backups away.")
    return Finding(Level.OK, "Database", f"{file} will be created at the first start.")


def _read_only(file: Path) -> AsyncEngine:
    # With no log nobody is writing, and a plain reader would leave side files behind.
    mode = {"mode": "ro"} if Path(f"{file}-wal").exists() else {"immutable": "1"}
    return create_async_engine(URL.create("sqlite+aiosqlite", database=file.as_uri(), query=mode | {"uri": "true"}))


async def _examine(sql: AsyncConnection, name: str, settings: Settings) -> list[Finding]:
    called, revision = settings.variable("database"), None
    await sql.run_sync(refuse_if_foreign, called)
    if await sql.run_sync(lambda connection: inspect(connection).has_table("alembic_version")):
        revision = await sql.scalar(text("SELECT version_num FROM alembic_version"))
    await _require_usable(sql, name, will_migrate=revision != REVISION)
    if revision is None:
        return [Finding(Level.OK, "Database", f"{name} is empty, and will be set up at the first start.")]
    if revision != REVISION:
        refuse_if_newer(revision, called)
        return [
            Finding(Level.NOTE, "Database", f"{name} will be migrated from {revision} to {REVISION} at the next start.")
        ]
    if settings.token:
        await identity.refuse_another_bot(sql, settings.bot_id, settings.replaces_bot)
    found = [Finding(Level.OK, "Database", f"{name} is up to date.")]
    if await admin.maintenance_reason(sql):
        found.append(
            Finding(Level.NOTE, "Database", "Nothing is being dealt. To end that, send /admin maintenance off.")
        )
    return found


async def _require_usable(sql: AsyncConnection, name: str, *, will_migrate: bool) -> None:
    if sql.dialect.name == "sqlite":
        if await sql.scalar(text("PRAGMA quick_check(1)")) != "ok":
            raise Fatal(f"{name} is damaged. Restore a backup.")
    elif await sql.scalar(text("SHOW transaction_read_only")) == "on":
        raise Fatal(f"{name} is read-only. Give the URL of the primary server.")
    elif will_migrate and not await sql.scalar(text("SELECT has_schema_privilege(current_schema(), 'CREATE')")):
        raise Fatal(f"The user of {name} may not create tables. Make it the database's owner.")


def _backups(location: str, days: int) -> Finding:
    backups = Backups(location, days, Clock())
    if not days:
        left = f" Delete the old ones in {backups.folder}, which erasure does not reach." if backups.kept() else ""
        return Finding(Level.NOTE, "Backups", f"None are made. To have them, unset DURAK_BACKUPS.{left}")
    if backups.folder.exists() and not os.access(backups.folder, os.R_OK | os.W_OK):
        return Finding(Level.FAULT, "Backups", f"{backups.folder} cannot be written. Give it to the bot's user.")
    try:
        backups.must_give_way()
    except Fatal as error:
        return Finding(Level.FAULT, "Backups", f"{error}.")
    if kept := backups.kept():
        return Finding(Level.OK, "Backups", f"The latest is {kept[-1][1]}.")
    return Finding(Level.OK, "Backups", "The first is made a minute after the start.")
