"""Seats have sides, and two people's games on one side are counted apart from those against each other."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("results", sa.Column("side", sa.Integer))
    op.add_column("results", sa.Column("kicked", sa.Integer, nullable=False, server_default="0"))
    op.execute("UPDATE results SET kicked = 1 WHERE kind = 'kicked'")
    for name in ("together", "lost_together"):
        op.add_column("rivals", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
