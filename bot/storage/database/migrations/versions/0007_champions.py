"""Championships leave titles."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "titles",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("cup", sa.Text, primary_key=True),
        sa.Column("club", sa.Text, nullable=False),
    )
