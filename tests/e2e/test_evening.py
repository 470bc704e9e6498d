"""A whole evening, against the real process and with real shuffles."""

import asyncio
import json
import re
from collections import Counter

import pytest

from engine.record import Record
from tests.support.screens import labels, results_in, table_of
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


def tables(players):
    """Those who are playing, by table, the fullest first."""
    by_table = {}
    for player in players:
        if player.playing:
            by_table.setdefault(table_of(player.hand), []).append(player)
    return sorted(by_table.values(), key=len, reverse=True)


async def play_all(players, moves=None):
    await asyncio.gather(*(play(table, moves) for table in tables(players)))


async def come_back(players):
    for player in players:
        await player.press(player.sees()[-1], "Join")


@pytest.mark.slow
async def test_eleven_friends_and_a_latecomer_play_three_rounds(stopped_world):
    world = stopped_world
    async with world.process() as bot:
        everyone, group = await world.club(12, admin=0)
        anna, *_, kirill, lena = everyone
        friends = everyone[:11]

        await world.deal(friends, group)
        assert list(map(len, tables(everyone))) == [6, 5]
        await play_all(friends, 3)
        await world.settle()
        [board] = [message for message in lena.sees(group) if "Next game" in labels(message)]
        await lena.press(board, "Next game")
        await play_all(friends)
        assert lena.sees()[-1].text.startswith("🔔")

        await anna.say("/settings deck 52", group)
        await come_back(friends)
        assert list(map(len, tables(everyone))) == [6, 6]
        await play_all(everyone, 3)
        await world.settle()
        await bot.kill()
        await bot.start()
        await kirill.press(await kirill.ask("/leave"), "Yes, leave")  # He goes home, and a stand-in plays on.
        await play_all(everyone)

        await anna.press(results_in(group)[-1], "Play again")
        await come_back(player for player in everyone if player not in (anna, kirill))
        assert not kirill.sees()[-1].text.startswith("🔔")
        assert list(map(len, tables(everyone))) == [6, 5]
        await play_all(everyone)

        rows = await world.db.sql("SELECT id, series, record FROM games ORDER BY finished_at")
        assert len({row.series for row in rows}) == 1
        records = {row.id: Record.read(json.loads(row.record)) for row in rows}
        assert [record.deal.rules.deck for record in records.values()] == [36, 36, 52, 52, 52, 52]
        name_of = {player.id: player.name for player in everyone}
        games, lost = Counter(), Counter()
        for game, seat, user in await world.db.sql("SELECT game_id, seat, user_id FROM results"):
            games[name_of[user]] += 1
            lost[name_of[user]] += records[game].game.result.durak == seat
        assert games == {name: 2 if name in ("Kirill", "Lena") else 3 for name in name_of.values()}
        for period in ("tonight", "all"):
            count = (await anna.ask(f"/duraks {period}", group)).text
            shared = re.findall(r"^(?:\d+\. )?(.+): (\d+) of (\d+)", re.sub(r" 🎖\d+", "", count), re.MULTILINE)
            lines = {name: (int(a), int(b)) for names, a, b in shared for name in names.split(", ")}
            assert lines == {name: (lost[name], games[name]) for name in games}
        replies = 3
        assert world.sandbox.sent[group.id] <= 3 * len(records) + replies
        assert "ERROR" not in bot.log
