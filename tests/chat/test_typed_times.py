"""What people type for a time and for a zone, and the instant that it comes to."""

from datetime import datetime

import pytest

from bot.chat.handlers import parsing, typed_times, typed_zones
from bot.model.lobby.planned_time import Plan
from bot.model.refusal import Refusal
from bot.model.zones import zone_named

ZONE = "Europe/Berlin"
WEDNESDAY_AT_TEN = "2027-01-06 10:00"


def instant(local, zone=ZONE):
    return datetime.fromisoformat(local).replace(tzinfo=zone_named(zone)).timestamp()


def planned(text, now=WEDNESDAY_AT_TEN):
    assert typed_times.may_name_a_time(text)
    when, rest = typed_times.read(text)
    typed_times.require_understood(text, when, rest)
    return Plan(when).timed(when, ZONE, instant(now))


@pytest.mark.parametrize(
    ("meant", "texts"),
    [
        ("06 10:05", "in 5 min | через 5 минут | за 5 хвилин"),
        ("06 10:30", "in 30 min | in half an hour | через полчаса | через півгодини | за пів години"),
        ("06 11:00", "in an hour | in 1h | через час | через 1 час | через годину"),
        ("06 11:30", "in 1h 30m | через полтора часа"),
        ("06 21:00", "at 21:00 | 21:00 | at 9 | at 9pm | 9 p.m. | tonight at 9 | at nine | в 21 | в 21.00 | в 21-00"),
        ("06 21:00", "в 9 вечера | сегодня в девять | вечером в 9 | в 9 часов | о 21:00 | о дев’ятій | о 9 вечора"),
        ("06 21:00", "в 21ч | в 21 00 | в 9 часов 00"),
        ("06 20:30", "в 8 30 | в 8 часов 30 | в 8 30 вечера | в полдевятого | в пол-девятого | в половине девятого"),
        ("06 20:30", "at half past eight | о пів на дев’яту"),
        ("06 13:00", "в час | в час дня"),
        ("06 10:15", "через 15 | минут через 15 | in 15 | хвилин через 15"),
        ("06 11:00", "at 11 | в 11:00"),
        ("06 12:00", "at noon | в 12 | в 12 дня"),
        ("07 00:00", "at midnight | в полночь | в 00:00 | в 24:00 | в 12 ночи | опівночі"),
        ("07 09:00", "at 09:00 | at 9 am | в 9 утра | завтра о 9 ранку"),
        ("07 20:00", "tomorrow 20:00 | tomorrow at 8 | завтра в 8 | в 20:00 завтра"),
        ("08 20:00", "friday 20:00 | on Friday at eight | fri 8pm | в пятницу в 20:00 | пт 20 | у п'ятницю о 20:00"),
        ("08 20:00", "послезавтра в 20:00 | in 2 days at 20:00 | jan 8 at 8 pm | january 8 at 8 | 8 января в 8"),
        ("09 00:00", "friday at midnight | в пятницу в полночь"),
        ("09 01:00", "в пятницу в 1 ночи"),
        ("13 09:00", "wednesday 09:00"),
        ("15 20:00", "15 января в 20:00 | jan 15 at 8pm | 15 січня о 20:00 | 15.01 20:00 | 2027-01-15 20:00"),
    ],
)
def test_a_time_is_read_in_every_language(meant, texts):
    for text in texts.split(" | "):
        plan = planned(text)
        assert (f"{plan.local:%Y-%m-%d %H:%M}", plan.when.weekly) == (f"2027-01-{meant}", False), text
        assert parsing.rules(typed_times.read(text)[1]) == ({}, ""), text


@pytest.mark.parametrize(
    "text",
    [
        *("every friday 20:00", "every Friday at eight", "fridays at 8", "weekly on friday at 20:00"),
        *("каждую пятницу в 20:00", "по пятницам в восемь", "каждую неделю в пятницу в 8 вечера"),
        *("щоп’ятниці о 20:00", "кожної п'ятниці о восьмій"),
    ],
)
def test_a_weekly_time_is_read(text):
    plan = planned(text)
    assert (plan.starts_at, plan.when.weekly) == (instant("2027-01-08 20:00"), True)
    assert parsing.rules(typed_times.read(text)[1]) == ({}, "")


@pytest.mark.parametrize(
    ("text", "meant", "rules"),
    [
        ("переводной в 21:00", "21:00", {"preset": "perevodnoy"}),
        ("в 21 в 24 карты", "21:00", {"deck": "24"}),
        ("в 9 переводной 52", "21:00", {"preset": "perevodnoy", "deck": "52"}),
        ("через час по 30 секунд", "11:00", {"pace": "30s"}),
        ("5 min in 5 min", "10:05", {"pace": "5min"}),
        ("in 30 min 52 cards", "10:30", {"deck": "52"}),
        ("in 30 min 60s", "10:30", {"pace": "60s"}),
        ("через 10 минут 5 минут на ход", "10:10", {"pace": "5min"}),
        ("at 21:00 5 min", "21:00", {"pace": "5min"}),
        ("в 8 30 секунд", "20:00", {"pace": "30s"}),
        ("в 20:00 30 с на ход", "20:00", {"pace": "30s"}),
        ("в 20:00 час на ход", "20:00", {"pace": "1h"}),
        ("в 9 52", "21:00", {"deck": "52"}),
        ("24h at 21:00", "21:00", {"pace": "24h"}),
    ],
)
def test_rules_may_stand_beside_a_time(text, meant, rules):
    assert f"{planned(text).local:%d %H:%M}" == f"06 {meant}"
    assert parsing.rules(typed_times.read(text)[1]) == (rules, "")


@pytest.mark.parametrize(
    "text",
    ["5 min", "по 30 секунд", "at 5 min", "at 1 h", "в 24", "в 36", "в 24 часа", "in 52 cards", "in 30 sec", "25:70"],
)
def test_a_pace_or_a_deck_is_no_time(text):
    assert typed_times.read(text) == (None, text)


@pytest.mark.parametrize(
    ("now", "text", "meant"),
    [
        ("2027-01-06 22:00", "at 9", "2027-01-07 09:00+01:00"),
        ("2027-01-06 22:00", "at 21:00", "2027-01-07 21:00+01:00"),
        ("2027-01-06 22:00", "в полдвенадцатого", "2027-01-06 23:30+01:00"),
        ("2027-01-06 23:59", "at 00:00", "2027-01-07 00:00+01:00"),
        ("2027-01-07 00:10", "tomorrow at 8", "2027-01-08 20:00+01:00"),
        ("2027-01-08 20:00", "friday 20:00", "2027-01-15 20:00+01:00"),
        ("2026-12-30 10:00", "2 января в 20:00", "2027-01-02 20:00+01:00"),
        ("2027-03-27 21:00", "at 20:00", "2027-03-28 20:00+02:00"),
        ("2027-03-27 21:00", "at 02:30", "2027-03-28 03:30+02:00"),
        ("2027-03-28 01:30", "in 1 hour", "2027-03-28 03:30+02:00"),
        ("2027-10-30 21:00", "at 02:30", "2027-10-31 02:30+02:00"),
    ],
)
def test_a_time_follows_the_calendar(now, text, meant):
    assert planned(text, now).starts_at == datetime.fromisoformat(meant).timestamp()


@pytest.mark.parametrize("text", ["сегодня в 09:00", "вчера в 20:00"])
def test_the_past_is_refused(text):
    with pytest.raises(Refusal, match="plan-in-the-past"):
        planned(text)


@pytest.mark.parametrize("text", ["in 31 days", "1 march 20:00", "31.02 20:00"])
def test_the_far_future_is_refused(text):
    with pytest.raises(Refusal, match="plan-out-of-reach"):
        planned(text)


@pytest.mark.parametrize(
    ("now", "text", "weeks"),
    [
        ("2027-03-24 10:00", "every friday 20:00", ["03-26 20:00", "04-02 20:00"]),
        ("2027-03-17 10:00", "every sunday 02:30", ["03-21 02:30", "03-28 03:30", "04-04 02:30"]),
        ("2027-10-27 10:00", "every sunday 02:30", ["10-31 02:30", "11-07 02:30"]),
        ("2027-01-06 10:00", "every friday at midnight", ["01-09 00:00", "01-16 00:00"]),
    ],
)
def test_a_weekly_game_keeps_its_hour_when_the_clocks_change(now, text, weeks):
    plan = planned(text, now)
    for week in weeks:
        assert f"{plan.local:%m-%d %H:%M}" == week
        plan = plan.next_week(plan.starts_at, missed=False)


@pytest.mark.parametrize(
    ("text", "zone", "meant"),
    [
        ("at 21:00", "Europe/London", instant("2027-01-06 21:00", "Europe/London")),
        ("every friday 20:00", "Asia/Tokyo", instant("2027-01-08 20:00", "Asia/Tokyo")),
        ("at 11:00", "Asia/Tokyo", instant("2027-01-06 11:00")),  # It is past eleven there.
        ("in 2 hours", "Europe/London", instant("2027-01-06 12:00")),
    ],
)
def test_a_clock_time_keeps_its_hour_in_a_new_zone(text, zone, meant):
    assert planned(text).in_zone(zone, instant(WEDNESDAY_AT_TEN)).starts_at == meant


@pytest.mark.parametrize(
    ("zone", "texts"),
    [
        ("Europe/Moscow", "я из Казани | по московскому времени | Moscow time"),
        (
            "Europe/Moscow",
            "Москва | по Москве | мск | Питер | Казань | moscow | Europe/Moscow | europe/moscow",
        ),
        ("Europe/Kyiv", "Київ | Киев | Kyiv | Львів | Харьков"),
        ("America/New_York", "new york | Нью-Йорк | America/New_York"),
        ("Asia/Jerusalem", "Тель-Авив | Израиль | Israel"),
        ("Europe/Warsaw", "Польща | Варшава"),
        ("Asia/Kolkata", "India | Калькутта"),
        ("Europe/Berlin", "CET | по Берлину"),
        ("Asia/Makassar", "Бали | Bali"),
        ("UTC", "UTC | gmt"),
        ("UTC+05:00", "+5 | UTC+5 | gmt +05:00 | МСК+2"),
        ("UTC-03:30", "-3:30 | UTC−0330"),
    ],
)
def test_a_zone_is_a_place_or_an_offset(zone, texts):
    assert {text: typed_zones.read(text) for text in texts.split(" | ")} == dict.fromkeys(texts.split(" | "), zone)
    assert zone_named(zone)


@pytest.mark.parametrize("text", ["Россия", "USA", "Атлантида", "+15", "3", "../../etc/passwd", "<b>", ""])
def test_a_zone_is_never_guessed(text):
    with pytest.raises(Refusal, match="unknown-zone"):
        typed_zones.read(text)
