"""Calls to a lobby get rows, so that nobody is called too often, and a restored copy can be recognised."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "calls",
        sa.Column("venue", sa.Text, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("caller", sa.BigInteger),
        sa.Column("declined", sa.Boolean, nullable=False),
        sa.Column("called_at", sa.Double, nullable=False),
    )
    op.create_index("calls_by_user", "calls", ["user_id", "venue"])
    op.create_table(
        "closed_screens",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("chat", sa.BigInteger, primary_key=True),
        sa.Column("venue", sa.Text, nullable=False),
        sa.Column("messages", sa.Text, nullable=False),
    )
    op.create_index("closed_screens_by_chat", "closed_screens", ["chat"])
    _begin_generations()


def _begin_generations() -> None:
    def exists(rows: str) -> bool:
        return bool(op.get_bind().scalar(sa.text(f"SELECT EXISTS (SELECT 1 FROM {rows})")))

    generation = op.create_table(
        "generation",
        sa.Column("lineage", sa.Text, primary_key=True),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("played_on", sa.Boolean, nullable=False),
    )
    # A database that is in use already has copies, which must come out of this migration with the same lineage.
    lineage = "" if exists("people") else secrets.token_hex(8)
    # Until now a backup marked every screen as never drawn, though it has messages.
    played_on = exists("screens WHERE messages != '{}'") and not exists("screens WHERE shown > 0 OR seen_turn > 0")
    op.bulk_insert(generation, [{"lineage": lineage, "number": 0, "played_on": played_on}])
