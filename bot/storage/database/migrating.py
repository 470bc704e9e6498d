"""Bringing a database to this release's revision, and refusing one that is not ours to change."""

import logging
from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.errors import Fatal
from bot.storage.database.schema import REVISION

log = logging.getLogger(__name__)

_MIGRATION_LOCK = 0x647572616B
_IN_EVERY_RELEASE = {"alembic_version", "leases", "screens"}
_FROM_EXTENSIONS = {"spatial_ref_sys"}


def foreign_tables(connection: Connection) -> set[str]:
    found = set(inspect(connection).get_table_names()) - _FROM_EXTENSIONS
    return set() if found >= _IN_EVERY_RELEASE else found


def refuse_if_foreign(connection: Connection, called: str) -> None:
    if found := foreign_tables(connection):
        raise Fatal(
            f"{called} holds another program's tables ({', '.join(sorted(found)[:3])}), and was left as it is."
            " Set DURAK_DATABASE to an empty database."
        )


def migrate(connection: Connection, called: str, before_migration: Callable[[], None] | None) -> None:
    if connection.dialect.name == "postgresql":  # Workers may start at the same moment.
        connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = '60s'"))
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
    revision = None
    if inspect(connection).has_table("alembic_version"):
        # Read by a write, so that a read-only database stops the start and not the first move.
        revision = connection.scalar(text("UPDATE alembic_version SET version_num = version_num RETURNING version_num"))
    if revision == REVISION:
        return

    if revision:
        refuse_if_newer(revision, called)
        if before_migration:
            before_migration()
        log.info("Migrating the database to revision %s. If this is interrupted, nothing is changed.", REVISION)

    from alembic import command  # Slow to import, and most starts have nothing to migrate.
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bot.storage.database:migrations")
    command.upgrade(config, REVISION)


def refuse_if_newer(revision: str, called: str) -> None:
    from alembic.script import ScriptDirectory

    scripts = ScriptDirectory(Path(__file__).with_name("migrations"))
    if revision not in {script.revision for script in scripts.walk_revisions()}:
        raise Fatal(f"{called} was written by a newer release of durak-bot. Upgrade, or restore a backup.")
