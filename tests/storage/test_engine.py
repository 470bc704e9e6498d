"""The connections behave as SQLAlchemy documents, on both databases."""

from bot.storage.database.engine import open_database
from bot.storage.database.schema import blocked


async def test_a_delete_says_how_many_rows_it_deleted(database):
    async with open_database(database) as opened, opened.writing() as sql:
        await sql.execute(blocked.insert(), [{"id": id_, "blocked_at": 0} for id_ in (1, 2, 3)])
        assert (await sql.execute(blocked.delete().where(blocked.c.id > 1))).rowcount == 2
