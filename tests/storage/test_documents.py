import json
from dataclasses import replace

import pytest

from bot.model.options import PRESETS
from bot.model.people import Group
from bot.model.play import clocks, votes
from bot.model.results.closing import close
from bot.model.results.stats import Count
from bot.model.seat import Player
from bot.model.stage import Stage
from bot.model.view import Remark
from bot.storage.database.documents import GROUP, OPTIONS, TABLE, TableCache
from engine.players import Level
from tests.model.tables import PRIVATE, game_of, lobby_of, move


def busy_table():
    table = move(game_of(2, Level.EASY), "0 attack 6s", now=5)
    table = votes.cast(table, None, 1, 6)
    table = clocks.pause(table, 1, 7, 8)
    table = table.with_display(2, ticked=(3,)).with_display(1, last_written=2)
    table = move(table, "0 attack 6c", "0 done", now=10)  # Both ahead, so they are stored as an answer.
    talk = (Remark(1, "Удачи", 1, 11),)
    return replace(table, not_before=25, talk=talk)


def finished_table():
    return close(move(game_of(2), "0 resign"), Stage.FINISHED, (Count(Player(1, "Вера"), 1, 2),))


DOCUMENTS = pytest.mark.parametrize(
    ("document", "name", "value"),
    [
        pytest.param(TABLE, "table/2", busy_table(), id="game"),
        pytest.param(TABLE, "table/2", finished_table(), id="finished game"),
        pytest.param(TABLE, "table/2", lobby_of(1, venue=PRIVATE), id="private lobby"),
        pytest.param(GROUP, "group/1", Group(-100, "Club", "ru", PRESETS["classic"], topics={7: "Cards"}), id="group"),
        pytest.param(OPTIONS, "options/1", PRESETS["no-draws"], id="options"),
    ],
)


def objects_in(value):
    """Each JSON object at any depth. Left out: a map by option."""
    if isinstance(value, dict):
        yield value
        value = [part for key, part in value.items() if key != "changed_at"]
    if isinstance(value, list):
        for part in value:
            yield from objects_in(part)


@DOCUMENTS
def test_a_document_names_its_format_and_loads_back_whole(document, name, value):
    text = document.dump(value)
    assert json.loads(text)["format"] == name
    assert vars(document.load(text)) == vars(value)
    assert json.loads(document.dump(document.load(text))) == json.loads(text)


@DOCUMENTS
def test_an_unknown_key_is_refused_at_every_depth(document, name, value):
    stored = json.loads(document.dump(value))
    for part in list(objects_in(stored)):
        part["renamed"] = 1
        with pytest.raises(ValueError, match="renamed"):
            document.load(json.dumps(stored))
        del part["renamed"]


@DOCUMENTS
def test_another_format_or_none_is_refused(document, name, value):
    stored = json.loads(document.dump(value))
    del stored["format"]
    for other in ({}, {"format": name + "0"}, {"format": "reply/1"}):
        with pytest.raises(ValueError, match=name):
            document.load(json.dumps(stored | other))


@pytest.mark.parametrize("text", ["", "null", "[]", '{"format":"table/2"', '{"format":"table/2"}'])
def test_damaged_text_is_refused(text):
    with pytest.raises(ValueError):
        TABLE.load(text)


def test_a_field_that_an_older_row_lacks_takes_its_default():
    assert GROUP.load('{"format":"group/1","id":-1,"title":"Club","language":"en"}') == Group(-1, "Club", "en")


def test_the_cache_serves_a_table_only_while_its_row_is_unchanged():
    cache, table = TableCache(), game_of(2)
    first = cache.load(table.id, TABLE.dump(table))
    assert cache.load(table.id, TABLE.dump(table)) is first
    assert cache.load(table.id, TABLE.dump(move(table, "0 attack 6s"))).game.moves == ("0 attack 6s",)


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda table: TABLE.dump(table).replace("0 attack 6s", "0 attack As"), id="illegal move"),
        pytest.param(lambda table: TABLE.dump(replace(table, seats=table.seats[1:])), id="missing seat"),
        pytest.param(lambda table: TABLE.dump(replace(finished_table(), id=table.id, game=None)), id="missing game"),
        pytest.param(lambda table: TABLE.dump(replace(move(game_of(2), "0 resign"), id=table.id)), id="not closed"),
        pytest.param(
            lambda table: TABLE.dump(replace(finished_table(), id=table.id, game=game_of(2).game)), id="missing result"
        ),
        pytest.param(lambda table: TABLE.dump(replace(table, id="another")), id="another id"),
    ],
)
def test_a_row_that_contradicts_itself_is_damaged_even_if_its_table_is_cached(damage):
    cache, table = TableCache(), busy_table()
    assert cache.load(table.id, TABLE.dump(table)) == table
    assert cache.load(table.id, damage(table)) is None
