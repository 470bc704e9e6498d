"""The tables as the newest migration leaves them; a test holds the two together.

A game's `finished_at`, a fact's `learnt_at` and a lease's `until` are epoch seconds.
Other instants are on the game clock, unless they say otherwise.
"""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, MetaData, Table, Text, exists, false, text

REVISION = "0007"
"""The migration that this schema matches, and that a start upgrades to."""

metadata = MetaData()
_IS_LOBBY = text("stage = 'lobby'")
_IS_SOLO = text("kind = 'solo'")
FIRST_SEAT = text("seat = 0")
"""Holds for one result row of each game. A query must spell it so, or it cannot use that index."""

people = Table(
    "people",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("language_chosen", Boolean, nullable=False),
    Column("picture", Boolean, nullable=False),
    Column("reachable", Boolean, nullable=False),
    Column("guest", Boolean, nullable=False),
    Column("username", Text, nullable=False, server_default=text("''")),
    Column("outline_suits", Boolean, nullable=False, server_default=false()),
    Column("mutes_talk", Boolean, nullable=False, server_default=false()),
    Column("timezone", Text, nullable=False, server_default=text("''")),
    Index("people_by_username", "username"),
)

groups = Table(
    "groups",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
)

# Open tables, and closed ones until their talk has ended and their last message is drawn. Only an open one has a venue.
tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("venue", Text),
    Column("chat", BigInteger),
    Column("stage", Text, nullable=False),
    Column("due_at", Double),
    Column("state", Text, nullable=False),
    Column("due_date", Double),  # Epoch seconds. Of a lobby that is set for later.
    Index("tables_by_venue", "venue"),
    Index("one_lobby_a_venue", "venue", unique=True, sqlite_where=_IS_LOBBY, postgresql_where=_IS_LOBBY),
    Index("tables_by_chat", "chat"),
    Index("tables_by_due_at", "due_at"),
    Index("tables_by_due_date", "due_date"),
)

# Who sits at which open table. Whoever opened a lobby, or asked for a seat, has a row too.
seats = Table(
    "seats",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("table_id", Text, primary_key=True),
)

invites = Table(
    "invites",
    metadata,
    Column("venue", Text, primary_key=True),
    Column("token", Text, nullable=False),
    Column(
        "cancelled", Text
    ),  # The venue's last cancelled game. The link works for as long as that table's row is kept.
    Index("invites_by_token", "token", unique=True),
)

# Who was kicked during a venue's series, and so is not seated by its link.
barred = Table(
    "barred",
    metadata,
    Column("venue", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
)

# The last day's calls to a venue's lobby. Sitting down there deletes a person's rows.
calls = Table(
    "calls",
    metadata,
    Column("venue", Text, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("caller", BigInteger),  # Null if the end of a game made the call.
    Column("declined", Boolean, nullable=False),
    Column("called_at", Double, nullable=False),
    Index("calls_by_user", "user_id", "venue"),
)

# Who has pressed "Don't call me". Playing there again deletes the row.
call_stops = Table(
    "call_stops",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("source", BigInteger, primary_key=True, autoincrement=False),  # A group, or outside groups the caller.
)

# The people and groups that an owner has blocked. An erasure leaves this row, or it would lift the block.
blocked = Table(
    "blocked",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("blocked_at", Double, nullable=False),  # Epoch seconds.
)

# One row, for as long as nothing is to be dealt.
maintenance = Table(
    "maintenance",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("reason", Text, nullable=False),
)

# Tables whose rows could not be read.
set_aside = Table(
    "set_aside",
    metadata,
    Column("id", Text, primary_key=True),
    Column("state", Text, nullable=False),
)

# One row for each chat a table concerns. A move writes `wanted`; the sender writes the rest.
screens = Table(
    "screens",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("chat", BigInteger, primary_key=True),
    Column("shard", Integer, nullable=False),
    Column("wanted", Integer, nullable=False),
    Column("shown", Integer, nullable=False, server_default="0"),
    Column("messages", Text, nullable=False, server_default="{}"),
    Column("seen_turn", Integer, nullable=False, server_default="0"),
    Column("seen_at", Double, nullable=False, server_default="0"),
    Index("screens_by_chat", "chat"),
    Index("stale_screens", "shard", sqlite_where=text("wanted > shown"), postgresql_where=text("wanted > shown")),
)

STILL_TALKING = (screens.c.chat > 0) & exists().where(
    tables.c.id == screens.c.table_id, tables.c.venue.is_(None), tables.c.due_at.is_not(None)
)
"""Holds for a player's screen of a closed table whose talk goes on. Its row is kept, though all is drawn."""

# The screens of tables that a restore has closed, until their chats are told.
closed_screens = Table(
    "closed_screens",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("chat", BigInteger, primary_key=True),
    Column("venue", Text, nullable=False),
    Column("messages", Text, nullable=False),
    Index("closed_screens_by_chat", "chat"),
)

# Messages that belong to no table, until they are sent.
replies = Table(
    "replies",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("chat", BigInteger, nullable=False),
    Column("shard", Integer, nullable=False),
    Column("body", Text, nullable=False),
    sqlite_autoincrement=True,  # The sender knows a reply by its id, so no id may be used twice.
)

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("venue", Text, nullable=False),
    Column("series", Text, nullable=False),
    Column("finished_at", Double, nullable=False),
    Column("options", Text, nullable=False),
    Column("record", Text, nullable=False),
    Column("dealt_at", Double),  # Epoch seconds. Not known for games from before revision 0002.
    Index("games_by_venue", "venue", "finished_at"),
)

results = Table(
    "results",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("user_id", BigInteger),
    Column("level", Text),
    Column("number", Integer, nullable=False),
    Column("club", Text, nullable=False),
    Column("series", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("durak", Integer, nullable=False),
    Column("finished_at", Double, nullable=False),
    Column("epaulettes", Integer, nullable=False, server_default="0"),
    Column("walked_off", Integer, nullable=False, server_default="0"),
    Column("side", Integer),  # Only in a partner game.
    Column("kicked", Integer, nullable=False, server_default="0"),
    Index("results_by_user", "user_id", "finished_at"),
    Index("solo_games_by_user", "user_id", sqlite_where=_IS_SOLO, postgresql_where=_IS_SOLO),
    Index("games_by_club", "club", "finished_at", sqlite_where=FIRST_SEAT, postgresql_where=FIRST_SEAT),
)

# The sums of `results` for each series, each club, and each person everywhere. Computers have only a series' rows.
totals = Table(
    "totals",
    metadata,
    Column("span", Text, primary_key=True),
    Column("scope", Text, primary_key=True),  # The series or the club.
    Column("kind", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),  # 0 for a computer.
    Column("level", Text, primary_key=True),  # Empty for a person.
    Column("number", Integer, primary_key=True, autoincrement=False),
    *(Column(name, Integer, nullable=False) for name in ("durak", "games", "expected", "epaulettes", "streak", "best")),
    Column("last_at", Double, nullable=False),  # Epoch seconds.
    Column("series", Text, nullable=False),  # Of the last game.
    Index("totals_by_user", "user_id", "span", "last_at"),
    sqlite_with_rowid=False,
)

# A person's counted totals in a club just before each of their games there.
past_totals = Table(
    "past_totals",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("club", Text, primary_key=True),
    Column("at", Double, primary_key=True),  # Epoch seconds.
    *(Column(name, Integer, nullable=False) for name in ("durak", "games", "expected", "epaulettes")),
    sqlite_with_rowid=False,
)

# Two people's counted games against each other, with how often each was the durak, and their games as partners.
# Each of the two has a row.
rivals = Table(
    "rivals",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("club", Text, primary_key=True),
    Column("rival", BigInteger, primary_key=True, autoincrement=False),
    *(Column(name, Integer, nullable=False) for name in ("games", "mine", "theirs")),
    *(Column(name, Integer, nullable=False, server_default="0") for name in ("together", "lost_together")),
    sqlite_with_rowid=False,
)

# The champions of each championship.
titles = Table(
    "titles",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("cup", Text, primary_key=True),
    Column("club", Text, nullable=False),
)

# The month of each club's latest counted game, so that only a month's first result sums up the one before.
club_months = Table(
    "club_months",
    metadata,
    Column("club", Text, primary_key=True),
    Column("month", Text, nullable=False),  # Such as 2027-01.
)

# An upgraded group goes on being counted under its old id, so that an upgrade rewrites no history.
club_aliases = Table(
    "club_aliases",
    metadata,
    Column("club", Text, primary_key=True),
    Column("counted_as", Text, nullable=False),
)

# People who erased themselves in the last few seconds, and whose chats are still being cleared.
erasures = Table(
    "erasures",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("erased_at", Double, nullable=False),  # Epoch seconds.
)

# One row; see `bot.clock.GameClock`.
game_clock = Table(
    "game_clock",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seconds", Double, nullable=False),
    Column("resumed_at", Double, nullable=False),
    Column("ran_at", Double, nullable=False),  # When it last ran, in epoch seconds.
)

# One row, by which an SQLite database is told from its older copies; see `bot.storage.maintenance.ledger`.
generation = Table(
    "generation",
    metadata,
    Column("lineage", Text, primary_key=True),  # The same in a database and all its copies.
    Column("number", BigInteger, nullable=False),
    Column("played_on", Boolean, nullable=False),  # This is a copy, made while the bot ran.
)

# One row: the bot that this database belongs to.
identity = Table(
    "identity",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("bot_id", BigInteger, nullable=False),
    Column("username", Text, nullable=False),
    Column("profile", Text, nullable=False),  # A digest of the menus and descriptions that Telegram has.
)

# Recently handled updates. Ids can restart, so `mark` tells apart two updates that share one.
updates = Table(
    "updates",
    metadata,
    Column("id", BigInteger, primary_key=True),
    Column("mark", BigInteger, primary_key=True),
    Column("handled_at", Double, nullable=False),
)

# Updates that wait for a look-up, for the seconds that takes.
parked = Table(
    "parked",
    metadata,
    Column("id", BigInteger, primary_key=True),
    Column("mark", BigInteger, primary_key=True),
    Column("body", Text, nullable=False),
    Column("parked_at", Double, nullable=False),
)

# The last few seconds' taps, for the other workers. One process keeps them in memory.
taps = Table(
    "taps",
    metadata,
    Column("body", Text, nullable=False),
    Column("at", Double, nullable=False),  # Epoch seconds.
)

# What the bot has learnt about its surroundings.
facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("holds", Boolean, nullable=False),
    Column("learnt_at", Double, nullable=False),
)

workers = Table(
    "workers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("until", Double, nullable=False),
)

leases = Table(
    "leases",
    metadata,
    Column("shard", Integer, primary_key=True, autoincrement=False),
    Column("worker", Text, nullable=False),
    Column("until", Double, nullable=False),
)

SHARDS = 16


def shard_of(chat: int) -> int:
    return chat % SHARDS
