"""Calls to a lobby get rows, so that nobody is called too often."""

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
