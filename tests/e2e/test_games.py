"""Whole games, by players who know only their screens."""

import asyncio
import re
from collections import Counter

import pytest

from bot.model import commands
from bot.model.options import PRESETS
from bot.model.snapshot import Snapshot
from bot.wording.game_text import GameText
from engine.cards import Card, cards_in
from engine.moves import Action
from engine.record import Record
from tests.support.player import Player
from tests.support.screens import CARD
from tests.support.steps import LONG_GAME, doom, lose
from tests.support.turns import play

SPELT = re.compile(r"(?<= )(?:10|[2-9TJQKA])[shdc]\b")
SUITS = str.maketrans("♠♥♦♣", "shdc")


def parts(player, action, cards):
    """A move card by card, since only some of the cards that were lined up may fit."""
    return [(player.id, action, card) for card in cards] if action is Action.ATTACK else [(player.id, action, *cards)]


class Witness:
    """Notes every card in every message, button and toast, with how many taps had been made by then."""

    def __init__(self, world):
        self.world, self.taps, self.questions, self.sightings = world, 0, [], []
        self.picked = None
        self.moves_after = [0]
        """How long the record was after each number of taps."""
        self.chosen, self.ahead = Counter(), Counter()
        """Each card, Take and Done that was tapped, and those of them that were a thrower's answer."""
        world.sandbox.listen(self._look)

    def _look(self, change, message):
        buttons = [f"{button.label} {button.data}" for button in message.buttons]
        self._note(message.chat.id, " ".join([message.text, *buttons]))

    def _note(self, reader, text):
        found = [card.translate(SUITS) for card in CARD.findall(text)] + SPELT.findall(text)
        self.sightings.append((reader, self.taps, set(map(Card.parse, found))))

    async def turn(self, player):
        self.taps += 1
        button = self._choice(player)
        toast = await player.press(player.hand, button)
        self._note(player.id, toast)
        over = await self.world.db.records()
        self.moves_after.append(len(over[0]["moves"] if over else await self.world.db.moves()))
        data = commands.parse(button.data)
        if "What should" in toast:
            self.picked = data.card
            self.questions.append([b for b in player.choices if b.label.startswith(("Beat", "Transfer"))])
            return
        if isinstance(data, commands.BeatWithPicked):
            chosen = parts(player, Action.BEAT, (data.target, self.picked))
        elif isinstance(data, commands.TransferWithPicked):
            chosen = parts(player, Action.TRANSFER, (self.picked,))
        else:
            chosen = parts(player, data.action, getattr(data, "cards", ()))
        self.chosen.update(chosen)
        if toast.startswith(("Lined up", "Done")):
            self.ahead.update(chosen)

    def _choice(self, player):
        """Mostly a shortcut or the cheapest card, which keeps games short."""
        if self.world.random.random() < 0.2 or "What should" in player.hand.text:
            return player.choose(player.hand)
        return next((button for button in player.hand.buttons if "+" in button.label), player.choices[0])

    def leaks(self, record, players):
        """Each sighting of a card that its reader had not held, and that had not been on the table or in the result."""
        public, held = {record.deal.trump}, {player.id: set() for player in players}
        known = []
        for position, move in [*record.positions(), (record.game, None)]:
            for player, hand in zip(players, position.hands, strict=True):
                held[player.id] = held[player.id] | set(cards_in(hand))
            for loser in position.result.losers if position.result else ():
                public = public | set(cards_in(position.hands[loser]))
            known.append((public, dict(held)))
            public = public | set(move.played if move else ())
        return [
            (reader, taps, hidden)
            for reader, taps, cards in self.sightings
            for public, held in [known[self.moves_after[taps]]]
            if (hidden := cards - public - held.get(reader, set()))
        ]


async def witnessed_game(world, seats, preset):
    witness = Witness(world)
    players, group, _ = await world.game(seats, f"/new {preset}")
    await play(players, how=witness.turn)
    [record] = map(Record.read, await world.db.records())
    return witness, record, players, group


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("seats", "preset"),
    [
        *((3, preset) for preset in PRESETS),
        *(pytest.param(*case, marks=pytest.mark.slow) for case in zip((2, 6, 4, 5), PRESETS, strict=True)),
    ],
)
async def test_a_whole_game_takes_one_tap_a_card_and_two_group_messages_and_leaks_nothing(world, seats, preset):
    witness, record, players, group = await witnessed_game(world, seats, preset)

    assert record.deal.rules == PRESETS[preset].rules
    made = Counter(part for move in record.moves for part in parts(players[move.seat], move.action, move.cards))
    assert witness.chosen - witness.ahead <= made <= witness.chosen, "only a thrower's answer may go unplayed"
    assert seats > 2 or witness.taps - len(witness.questions) == len(record.moves)
    assert all(len(uses) > 1 for uses in witness.questions)
    assert witness.leaks(record, players) == []
    assert (world.sandbox.sent[group.id], len(players[0].sees(group))) == (3, 2), "the board replaces the lobby"
    result, durak = players[0].sees(group)[-1], record.game.result.durak
    assert ("A draw" if durak is None else f"{players[durak].name} is the durak!") in result.text
    assert ("Winner" in result.text) == PRESETS[preset].places
    assert all(player.sees()[-1].button("Play again") for player in players)


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("secret", "card"),
    [(lambda game: game.round.stock[:1], "Kd"), (lambda game: cards_in(game.hands[1])[-1:], "Qc")],
    ids=["stock", "hand"],
)
@pytest.mark.slow
async def test_the_witness_catches_a_screen_that_leaks(world, stack, monkeypatch, secret, card):
    honest, view, games = GameText.position, Snapshot.view, []  # A screen has no way of its own to a hidden card.
    monkeypatch.setattr(
        Snapshot, "view", lambda it, user: games.append(getattr(it._table, "game", None)) or view(it, user)
    )
    monkeypatch.setattr(GameText, "position", lambda it: [*honest(it), it.words.cards(secret(games[-1].position))])
    stack("As", "6c Qc", stock="Kd 9h")

    witness, record, players, group = await witnessed_game(world, 2, "podkidnoy")

    assert (group.id, 0, {Card.parse(card)}) in witness.leaks(record, players)
    assert (players[0].id, 0, {Card.parse(card)}) in witness.leaks(record, players)


@pytest.mark.sqlite_only
async def test_the_board_follows_the_game(world, stack):
    stack("7s 7d Kc", "10s 6c 8c", stock="Ac 9h")
    (anna, boris), group, board = await world.game()
    await anna.play("7♠")
    await boris.play("10♠")
    await anna.play("7♦")

    assert anna.sees(group) == [board]
    for part in ("Trump 9♥ · stock 2", "⚔️ Anna 1", "🛡 Boris 2", "7♠ ← 10♠   7♦ ← ?"):
        assert part in board.text
    assert (await anna.tap(board, "My cards")).url.endswith("?start=hand")


async def test_many_tables_play_at_once_without_mixing(world, stack):
    stack("7s 8d Kc", "10s 6c Qd")
    pairs = [[await world.player(f"{name}{number}") for name in "AB"] for number in range(6)]
    groups = [await world.text_group(pair, title=f"Club {pair[0].name}") for pair in pairs]

    async def evening(pair, group):
        await world.deal(pair, group, settle=False)
        await play(pair, how=Player.move_at_random, settle=False)

    await asyncio.gather(*map(evening, pairs, groups))
    await world.settle()

    assert len(await world.db.records()) == 6
    for pair, group in zip(pairs, groups, strict=True):
        named = re.findall(r"\b[AB]\d", " ".join(message.text for message in pair[0].sees(group)))
        assert set(named) == {player.name for player in pair}
        assert all(player.sees()[-1].text.startswith(group.title) for player in pair)


async def test_a_person_at_three_tables_has_a_named_hand_for_each(world, stack):
    stack(*LONG_GAME[:2])
    anna, *others = await world.players(4)
    for other in others:
        await world.deal([anna, other], await world.text_group([anna, other], title=f"{other.name}'s"))

    hands = {hand.text.splitlines()[0]: hand for hand in anna.hands}
    await anna.press(hands["Clara's"], "6♠")

    assert len(hands) == len(anna.hands) == 3
    assert [other.name for other in others if other.choices] == ["Clara"]


@pytest.mark.sqlite_only
async def test_each_topic_has_its_own_table_and_series_but_the_group_one_count(world, stack):
    (anna, boris), group = await world.club(kind="forum")
    cards, chess = group.add_topic("Cards"), group.add_topic("Chess")
    general = await anna.ask("/new", group)
    result = await lose(world, stack, [anna, boris], group, anna, thread=cards)
    assert result.topic == cards
    result = await lose(world, stack, [anna, boris], group, boris, thread=chess)

    assert (result.topic, general.topic) == (chess, None)
    assert "Who is in" in general.text
    assert result.text == "🃏 Boris is the durak!\nLeft with: 6♣ 7♣ 8♣ A♠\nAnna is out."  # The first of its series.
    count = await anna.ask("/duraks", group, thread=cards)
    all_time, series = count.text, (await anna.ask("/duraks tonight", group, thread=cards)).text
    assert (count.topic, "Anna, Boris: 1 of 2" in all_time, "Anna: 1 of 1" in series) == (cards, True, True)


@pytest.mark.sqlite_only
async def test_a_rematch_asked_for_in_private_stays_in_its_topic_and_names_it(world, stack):
    players, group = await world.club(kind="forum")
    topic = group.add_topic("Cards")
    await lose(world, stack, players, group, players[0], thread=topic)
    for finished, player in [(player.sees()[-1], player) for player in players]:
        await player.press(finished, "Play again")

    assert players[0].sees(group)[-1].topic == topic
    assert players[0].hand.text.startswith("Friday club / Cards")


@pytest.mark.sqlite_only
async def test_a_draw_names_no_durak_and_counts_as_a_game_for_both(world, stack):
    stack("7s", "10s")
    players, group, _ = await world.game()
    await play(players)

    assert "A draw" in players[0].sees(group)[-1].text
    assert "Anna, Boris: 0 of 1" in (await players[0].ask("/duraks", group)).text


@pytest.mark.sqlite_only
async def test_a_table_that_keeps_places_lists_them_in_the_order_of_going_out(world, stack):
    doom(stack, 3, loser=0)
    players, group, _ = await world.game(3, "/new no-draws")
    await play(players)
    assert "Winner: Clara · 2. Boris" in players[0].sees(group)[-1].text
