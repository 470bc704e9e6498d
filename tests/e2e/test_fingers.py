"""People tap places, counted from the bottom of the chat, and sometimes twice. FINGER_ROUNDS=10 plays more."""

import asyncio
import copy
import os
import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.model.play import throwing
from engine.cards import deck, spell
from engine.deal import Deal
from tests.support.screens import CARD, labels, seated, shows_a_game
from tests.support.simulated_time import simulated_world

ROUNDS = int(os.environ.get("FINGER_ROUNDS", "1"))
DID_SOMETHING = re.compile(
    r"You played|Beaten with|Transferred|You take|Done|Lined up|Taken back|\d+ cards? ticked|👉|Nothing was played"
)
TABLES = [(2, "deck 52"), (3, "perevodnoy"), (4, "perevodnoy"), (5, "podkidnoy"), (6, "no-draws")]
TEXT_LINE = 0.45
"""Its height, in rows of keys."""


class Phone:
    """Shows a chat `lag` behind the server. A place is a height above the chat's bottom, and a share of its width."""

    def __init__(self, world, player, lag=0.0, chat=None):
        self.user, self.chat, self.changed = player.user, chat or player.user.chat, asyncio.Event()
        self.shown = {message: copy.copy(message) for message in self.user.sees(self.chat)}

        def heard(change, message):
            if message.chat is self.chat:
                asyncio.get_running_loop().call_later(lag, self._show, message, copy.copy(message))

        world.sandbox.listen(heard)

    def _show(self, message, as_it_was):
        self.shown[message] = as_it_was
        self.changed.set()

    @property
    def messages(self):
        return [shown for shown in self.shown.values() if not shown.deleted]

    @property
    def is_behind(self):
        return [each.content for each in self.messages] != [each.content for each in self.user.sees(self.chat)]

    def keys(self):
        """Each with its message, and its lower, left and right edge."""
        height = 0.0
        for message, shown in reversed(self.shown.items()):
            if not shown.deleted:
                for row in reversed(shown.keyboard):
                    for column, button in enumerate(row):
                        yield message, button, height, column / len(row), (column + 1) / len(row)
                    height += 1
                height += TEXT_LINE * (shown.text.count("\n") + 2)

    def place_of(self, wanted, across=0.5):
        fits = (key for key in self.keys() if key[1] is wanted or (isinstance(wanted, str) and wanted in key[1].label))
        _, _, height, left, right = next(fits)
        return height + 0.5, left + across * (right - left)

    def under(self, place):
        y, x = place
        return next(
            ((m, b) for m, b, low, left, right in self.keys() if low <= y < low + 1 and left <= x < right), None
        )

    async def tap(self, place, travels=0.0):
        """The toast, or None if no button of the bot's was there."""
        key = self.under(place)
        await asyncio.sleep(travels)
        return (await self.user.press(*key).answered()).text if key and key[1].data else None

    async def tap_twice(self, label, gap):
        place = self.place_of(label)
        await self.tap(place)
        await asyncio.sleep(gap)
        await self.tap(place)
        await asyncio.sleep(3)


class Fingers:
    """Plays one game from a phone, fast and carelessly, and counts what came of each tap."""

    def __init__(self, world, player, random, tally):
        self.phone, self.random, self.tally = Phone(world, player, random.uniform(0, 0.3)), random, tally
        self.faults, self.last, self.chosen = world.sandbox.faults, None, None

    async def play(self):
        phone, random = self.phone, self.random
        await asyncio.sleep(1)  # To read a fresh deal, which is deaf for a moment.
        async with asyncio.TaskGroup() as self.taps:
            while shows_a_game(phone.messages[-1]) and not self.tally["unmeant"]:
                phone.changed.clear()
                await asyncio.sleep(random.choices([0.15, 0.4, 1.5, random.uniform(20, 21)], [30, 30, 30, 2])[0])
                self.faults.slow(random.choice([0, 0.1, 0.4]), chat=phone.chat)
                if button := self.choose(phone.messages[-1]):
                    self.chosen = button
                    self.tap(place := phone.place_of(button, random.random()), meant=True)
                    if random.random() < 0.6:
                        await asyncio.sleep(random.uniform(0.05, 0.5))
                        self.tap(place, meant=False)
                    phone.changed.clear()
                    if random.random() < 0.15:
                        continue  # On to another key of the same screen.
                await asyncio.wait([waiting := asyncio.create_task(phone.changed.wait())], timeout=5)
                waiting.cancel()

    def choose(self, hand):
        if not shows_a_game(hand) or not hand.keyboard:
            return None
        lit = [button for button in hand.buttons if button.style]
        cards = [button for button in lit if CARD.fullmatch(button.label)]
        done = hand.buttons[-1]
        if "👉" not in hand.text:
            answers = self.random.random() < 0.15 and done.data.startswith(("ahead", "pass", "undone"))
            return self.random.choice([*cards, done]) if answers else None
        above = [b for b in hand.buttons[:-2] if not CARD.fullmatch(b.label) and b.label != "·"]
        if above and self.random.random() < 0.6:
            return self.random.choice(above)
        return self.random.choice(cards if cards and self.random.random() < 0.9 else lit)

    def tap(self, place, *, meant):
        now, key, last = asyncio.get_running_loop().time(), self.phone.under(place), self.last
        row = next((row for row in self.phone.shown[key[0]].keyboard if key[1] in row), ()) if key else ()
        self.last = now, self.phone.place_of(key[1]) if key else None, self.phone.is_behind, key and key[0], len(row)
        # Within the half second, the bot cannot tell intent on the same key, or on a screen that is being replaced.
        same_screen = last and not last[2] and last[2:] == self.last[2:]
        unclear = last and now - last[0] < 0.7 and (last[1] == self.last[1] or not same_screen)
        self.taps.create_task(self.count(self.phone.tap(place, self.random.uniform(0, 0.04)), meant, unclear, key))

    async def count(self, tap, meant, unclear, key):
        same_key = key and key[1].data == self.chosen.data
        toast = await tap
        self.tally["taps" if meant else "second taps"] += 1
        if not meant and DID_SOMETHING.match(toast or ""):
            self.tally["repeated" if same_key else "unmeant"] += 1
            print("second tap:", key[1], toast)
        if meant and toast == "" and not unclear:
            self.tally["ignored"] += 1
            print("ignored:", key[1])


def watch_places(world, tally):
    """Within a bout each card keeps its place, and Take has the same one throughout."""
    places = {}

    def heard(change, hand):
        if change == "deleted" or hand.chat.id < 0 or not shows_a_game(hand) or not hand.keyboard:
            return
        tally["reminders"] += change == "sent" and hand.text.startswith("⏰")
        tally["largest hand"] = max(tally["largest hand"], len(list(filter(CARD.fullmatch, labels(hand)))))
        bout = hand.buttons[-1].data.split()[2]
        for height, row in enumerate(reversed(hand.keyboard)):
            for column, key in enumerate(row):
                place = height, column, len(row)
                if CARD.fullmatch(key.label):
                    tally["moved keys"] += places.setdefault((hand.chat.id, bout, key.label), place) != place
                tally["moved keys"] += (key.label == "Take") != (place == (0, 0, 2))

    world.sandbox.listen(heard)


async def whole_games(folder, monkeypatch, seed, **settings):
    """They end early at the first move that nobody meant."""
    random, tally, shuffled = Random(seed), Counter(), Deal.shuffled

    def dealt(rules, players, *_):
        deal = shuffled(rules, players, Random(f"{seed} {players}"))
        if rules.deck < 52:
            return deal
        return replace(deal, hands=(deal.hands[0] + deal.stock[:24], *deal.hands[1:]), stock=deal.stock[24:])

    monkeypatch.setattr(Deal, "shuffled", dealt)
    monkeypatch.setattr(throwing, "SystemRandom", lambda: random)
    async with simulated_world(folder, group_rate=20, **settings) as world:
        watch_places(world, tally)

        async def one_table(count, setting):
            players, group = await world.club(count, admin=0)
            await players[0].say(f"/settings {setting}", group)
            await world.deal(players, group, settle=False)
            await asyncio.gather(*(Fingers(world, each, Random(random.random()), tally).play() for each in players))

        world.settle = lambda: asyncio.sleep(1)
        await asyncio.gather(*(one_table(*table) for table in TABLES))
        assert tally["unmeant"] or len(await world.db.records()) == len(TABLES)
    print(dict(tally))
    return tally


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.slow
async def test_no_second_tap_does_anything_and_no_deliberate_tap_is_ignored(tmp_path, monkeypatch, seed):
    tally = await whole_games(tmp_path, monkeypatch, seed)

    assert (tally["unmeant"], tally["repeated"], tally["ignored"], tally["moved keys"]) == (0, 0, 0, 0)
    assert tally["second taps"] > 200
    assert tally["reminders"]
    assert tally["largest hand"] >= 30


@pytest.mark.slow
async def test_without_the_guard_the_same_fingers_make_moves_that_nobody_meant(tmp_path, monkeypatch):
    assert (await whole_games(tmp_path, monkeypatch, 0, double_tap_seconds=0))["unmeant"]


@pytest.fixture
async def world(tmp_path):
    async with simulated_world(tmp_path) as world:
        yield world


GAPS = pytest.mark.parametrize("gap", [0.15, 0.5])


@GAPS
async def test_a_second_tap_on_the_card_that_ends_a_bout_leads_nothing(world, stack, gap):
    stack("7s 7d 7c", "7h 6d 6c", stock="Ks Kd Kc As Ad Ac Qs Qd Qc 9h")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠")
    await anna.play("Done")
    await Phone(world, boris).tap_twice("7♥", gap)

    assert await world.db.moves() == ["0 attack 7s", "1 beat 7s 7h", "0 done"]


@GAPS
@pytest.mark.parametrize(
    ("first", "twice", "moves"), [(["6♥"], "Beat 7♦", ["1 beat 7d 6h"]), (["6♥"], "Back", []), ([], "6♥", [])]
)
async def test_a_second_tap_while_choosing_under_a_reminder_does_no_more(world, stack, gap, first, twice, moves):
    stack("7s 7d Kc", "6h 8h 8s Qc")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠+7♦")
    await asyncio.sleep(22)
    assert boris.hand.text.startswith("⏰")
    for label in first:
        await boris.play(label)
    await Phone(world, boris).tap_twice(twice, gap)

    assert await world.db.moves() == ["0 attack 7s 7d", *moves]


async def test_a_second_tap_does_nothing_though_a_reminder_has_just_replaced_the_hand(world, stack):
    stack("7s 7d Kc", "8s 8d Qc")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠")
    await boris.play("8♠")
    phone, old = Phone(world, anna, lag=0.3), anna.hand
    await world.until(lambda: old.deleted, 30)
    await phone.tap_twice("Done", 0.4)

    assert world.sandbox.taps.popitem()[1].answer.text == ""


async def test_with_21_cards_two_neighbours_are_ticked_in_a_blink(world, stack):
    stack(spell(deck(36)[:21]), spell(deck(36)[21:27]), trump="As")
    (anna, _), _, _ = await world.game()
    await anna.play("Several cards…")
    phone = Phone(world, anna)
    first, neighbour = (phone.place_of(key) for key in anna.hand.keyboard[-4][1:3])
    assert await phone.tap(first) == "1 card ticked"
    await asyncio.sleep(0.2)
    await phone.tap(neighbour)
    await asyncio.sleep(2)

    assert await world.db.moves() == []
    assert phone.under(neighbour)[1] is anna.hand.keyboard[-4][2]
    assert world.sandbox.taps.popitem()[1].answer.text


async def test_the_next_hand_is_not_held_back_and_a_tap_on_a_fresh_screen_counts(world, stack):
    stack("7s 7d Kc", "8s 8d Qc")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠+7♦")
    await asyncio.sleep(3)
    await boris.tap(boris.hand, "8♠")
    await asyncio.sleep(0.05)
    assert "7♠ ← 8♠" in anna.hand.text
    assert "7♠ ← 8♠" not in boris.hand.text

    await world.until(lambda: "7♠ ← 8♠" in boris.hand.text, 0.6)
    assert (await boris.tap(boris.hand, "8♦")).text == "Beaten with 8♦"


@GAPS
@pytest.mark.parametrize("in_a_group", [False, True])
async def test_a_second_tap_in_a_lobby_does_no_more(world, gap, in_a_group):
    (anna,), group = await world.club(1)
    chat = group if in_a_group else anna.user.chat
    lobby = await anna.ask("/new", chat)
    phone = Phone(world, anna, 0.1, chat)
    for label in ("Add computer", "+ Normal", "Back", "Rules", "More options", "Back", "Invite", "Back"):
        await phone.tap_twice(label, gap)

    assert seated(lobby) == ["Anna", "🤖 Normal"]
    assert [tap.answer.text for tap in world.sandbox.taps.values()][1::2] == [""] * 8


@GAPS
async def test_a_second_tap_in_a_menu_starts_one_game_and_erases_nobody(world, gap):
    anna = await world.player()
    phone = Phone(world, anna, 0.1)
    await phone.tap_twice("Play the computer", gap)
    await anna.say("/privacy")
    await phone.tap_twice("Erase", gap)

    assert len(await world.db.sql("SELECT 1 FROM tables WHERE stage = 'playing'")) == 1
    assert "Anna" in str(await world.db.seats())


async def test_a_hand_posted_under_a_finger_on_its_way_to_a_menu_does_not_take(tmp_path, stack):
    stack("7s Kc Kd", "8s Ac Ad")
    async with simulated_world(tmp_path) as world:
        (anna, boris), _, _ = await world.game(2)
        phone = Phone(world, boris, lag=0.1)
        await boris.say("/settings")
        await asyncio.sleep(2)
        place = 0.5, 0.25
        await anna.tap(anna.hand, "7♠")
        await asyncio.sleep(0.4)
        assert phone.under(place)[1].label == "Take"
        assert not await phone.tap(place)
        await asyncio.sleep(1)
        assert await phone.tap(place) == "You take"
