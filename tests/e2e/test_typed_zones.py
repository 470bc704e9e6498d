"""The ways to tell the bot a time zone in passing, and a time that it cannot read."""

import pytest

from tests.e2e.test_later import WEDNESDAY, at, shown_time

pytestmark = pytest.mark.sqlite_only

FRIDAY_IN_MOSCOW = at("03-26 20:00", "Europe/Moscow")


@pytest.fixture
async def club(world):
    world.clock.set_date(WEDNESDAY)
    return await world.club()


async def test_in_a_group_whoever_was_asked_answers_by_a_reply(world, club):
    (anna, boris), group = club
    lobby = await anna.ask("/new friday 20:00", group)
    assert await boris.say("Лондон", group, reply_to=lobby) == []
    [unknown] = await anna.say("Атлантида", group, reply_to=lobby)
    assert ("don't know" in unknown.text, shown_time(lobby)) == (True, None)
    await anna.say("Казань", group, reply_to=lobby)
    assert shown_time(lobby) == FRIDAY_IN_MOSCOW
    assert await anna.say("Лондон", group, reply_to=lobby) == []


async def test_in_private_a_city_is_an_answer_only_while_the_question_stands(world, club):
    (anna, _), _ = club
    lobby = await anna.ask("/new friday 20:00")
    assert "don't know" in (await anna.ask("Атлантида")).text
    assert "12:00" in (await anna.ask("Казань")).text
    await anna.say("Лондон")
    assert shown_time(lobby) == FRIDAY_IN_MOSCOW


async def test_talk_goes_on_while_the_question_stands(world, club):
    (anna, boris), group = club
    await world.deal([anna, boris], group)
    await anna.say("/new friday 20:00")
    await anna.say("good luck")
    await world.until(lambda: any("good luck" in message.text for message in boris.sees()))


@pytest.mark.parametrize("in_group", [True, False])
async def test_a_zone_beside_the_hour_saves_the_question_and_never_moves_other_games(world, club, in_group):
    (anna, _), group = club
    chat = group if in_group else None
    answers = await anna.say("/new каждую пятницу в 20:00 мск", chat)
    assert {shown_time(message) for message in answers} == {FRIDAY_IN_MOSCOW, None}
    [refusal] = await anna.say("/new в 21:00 по Берлину", chat)
    assert "the time zone here is Moscow" in refusal.text
    [same] = await anna.say("/new в 22:00 по Москве", chat)
    assert shown_time(same) == at("03-24 22:00", "Europe/Moscow")
    assert len(await world.db.sql("SELECT 1 FROM tables")) == 2


async def test_a_time_that_is_half_understood_opens_nothing(world, club):
    (anna, _), group = club
    for text, answer in (("в пятнцу в 20:00", "“пятнцу”"), ("черз 30 мин", "черз"), ("завтра", "At what time?")):
        [refusal] = await anna.say(f"/new {text}", group)
        assert answer in refusal.text
    assert not await world.db.sql("SELECT 1 FROM tables")
