"""Steps that the tests of championships share."""

import re

import pytest

from bot.model.cup.championship import BREATHER
from engine.cards import Card, parse_cards
from engine.deal import Deal
from tests.support.turns import play


@pytest.fixture(autouse=True)
def the_last_seat_loses(monkeypatch):
    """The others hold an ace each, or with partners the even seats do. The seat before the last goes out first."""

    def shuffled(rules, players, random, asked=None):
        aces, junk = iter(("As", "Ad", "Ac", "Ah")), iter(("6c 7c 8c", "6d 7d 8d"))
        loses = [seat % 2 if rules.teams else seat == players - 1 for seat in range(players)]
        hands = tuple(parse_cards(next(junk if each else aces)) for each in loses)
        return Deal(rules, hands, (), Card.parse("9h"), players - 2)

    monkeypatch.setattr(Deal, "shuffled", shuffled)


async def begin(world, count, command="/cup", **details):
    """Returns the players, their group and the standings."""
    players, group = await world.club(count, **details)
    standings = await world.lobby(players[:count], group, command)
    await players[0].press(standings, "Deal")
    return players, group, standings


async def next_round(world, players):
    await world.pass_time(BREATHER + 1)
    await play(players)


def ranks(message):
    return [line for line in message.text.splitlines() if re.match(r"\d+\. |[•🔵🟧] ", line)]


def honours(message):
    return message.text.partition("\n\n")[0]
