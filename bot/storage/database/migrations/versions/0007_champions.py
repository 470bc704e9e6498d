"""Championships leave titles, and totals are kept for every past game, so that any month can be counted."""

from collections.abc import Iterator

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_RESULTS_AT_ONCE = 50_000
# The seats of someone whose erasure is under way still name them. Games that end in one instant share a row.
_PAST_TOTALS = sa.text("""
    INSERT INTO past_totals (user_id, club, at, durak, games, expected, epaulettes)
    SELECT user_id, club, at, sum(durak) OVER so_far - durak, sum(games) OVER so_far - games,
        sum(expected) OVER so_far - expected, sum(epaulettes) OVER so_far - epaulettes
    FROM (
        SELECT user_id, coalesce(counted_as, results.club) AS club, finished_at AS at,
            sum(durak) AS durak, count(*) AS games, sum(epaulettes) AS epaulettes,
            sum(60 / CASE WHEN side IS NOT NULL THEN 2
                ELSE (SELECT count(*) FROM results AS seat WHERE seat.game_id = results.game_id) END) AS expected
        FROM results LEFT JOIN club_aliases ON club_aliases.club = results.club
        WHERE user_id BETWEEN :first AND :last AND kind = 'counted' AND NOT EXISTS (
            SELECT 1 FROM erasures WHERE erasures.user_id = results.user_id AND erased_at >= finished_at)
        GROUP BY 1, 2, 3
    ) AS played
    WINDOW so_far AS (PARTITION BY user_id, club ORDER BY at ROWS UNBOUNDED PRECEDING)
""")


def upgrade() -> None:
    first_seat = sa.text("seat = 0")
    op.create_index(
        "games_by_club", "results", ["club", "finished_at"], sqlite_where=first_seat, postgresql_where=first_seat
    )
    solo = sa.text("kind = 'solo'")
    op.create_index("solo_games_by_user", "results", ["user_id"], sqlite_where=solo, postgresql_where=solo)
    op.create_table(
        "titles",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("cup", sa.Text, primary_key=True),
        sa.Column("club", sa.Text, nullable=False),
    )
    op.create_table(
        "club_months", sa.Column("club", sa.Text, primary_key=True), sa.Column("month", sa.Text, nullable=False)
    )
    op.execute("DELETE FROM past_totals")
    for first, last in _slices_of_people():
        op.get_bind().execute(_PAST_TOTALS, {"first": first, "last": last})


def _slices_of_people() -> Iterator[tuple[int, int]]:
    """Ranges of ids, each with about `_RESULTS_AT_ONCE` results, so that no statement runs into a time-out."""
    query = sa.text("SELECT user_id FROM results WHERE user_id >= :first ORDER BY user_id LIMIT 1 OFFSET :rows")
    first = 0
    while last := op.get_bind().scalar(query, {"first": first, "rows": _RESULTS_AT_ONCE}):
        yield first, last
        first = last + 1
    yield first, 2**63 - 1
