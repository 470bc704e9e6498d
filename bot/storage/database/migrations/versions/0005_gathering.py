"""Games can be set for later, in a person's own time zone."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "call_stops",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("source", sa.BigInteger, primary_key=True, autoincrement=False),
    )
    op.add_column("invites", sa.Column("cancelled", sa.Text))
    op.add_column("people", sa.Column("timezone", sa.Text, nullable=False, server_default=sa.text("''")))
    op.add_column("tables", sa.Column("due_date", sa.Double))
    op.create_index("tables_by_due_date", "tables", ["due_date"])
