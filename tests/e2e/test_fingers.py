"""People tap places, counted from the bottom of the chat, sometimes twice, and change their minds on the way.

FINGER_ROUNDS=10 plays more.
"""

import asyncio
import os
import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.chat import double_taps
from bot.chat.handlers.responses import Toast
from bot.chat.inbound import intake
from bot.chat.screens.content import key_for
from bot.chat.screens.hand_keyboard import HandKeyboard
from bot.model import commands
from bot.service.play import moves
from engine.cards import CARDS
from engine.deal import Deal
from engine.moves import Action, Move
from tests.e2e.phone import KEYS_CHANGED, TWICE, Phone
from tests.support.screens import CARD, labels, shows_a_game
from tests.support.simulated_time import simulated_world

ROUNDS = int(os.environ.get("FINGER_ROUNDS", "1"))
PLAYED = re.compile(r"You played|Beaten with|Transferred|Lined up")
DID_SOMETHING = re.compile(rf"{PLAYED.pattern}|You take|Done|Taken back|Ticked|No card is ticked|👉|Nothing was played")
FAULTS = ("unmeant", "not chosen", "too few", "silent", "refused after a pause", "moved keys")
TABLES = [(2, "deck 52"), (3, "perevodnoy"), (4, "perevodnoy"), (5, "podkidnoy"), (6, "no-draws")]


class Mind:
    """The cards that someone's taps have chosen so far, starting from what their hand shows."""

    def __init__(self, hand):
        self.chosen = {key.label for key in hand.buttons if key.style == "primary" and CARD.fullmatch(key.label)}
        self.ticking = "‹ Back" in labels(hand) and "Take" not in labels(hand)  # A defender's Back is for a pick.

    def meant_by(self, key):
        """The cards that a tap on it may play."""
        if key.label.startswith(("Several", "‹ Back")):
            several = key.label.startswith("Several")
            self.chosen, self.ticking = self.chosen if several and self.ticking else set(), several
            return set()
        if not CARD.fullmatch(key.label):
            meant, self.chosen, self.ticking = self.chosen, set(), self.ticking and not self.chosen
            return meant
        if not self.ticking:
            self.chosen = {key.label}
            return self.chosen
        if key.style == "primary" or key.label in self.chosen:
            self.chosen = self.chosen - {key.label}
        else:
            self.chosen = {card for card in self.chosen if card[:-1] == key.label[:-1]} | {key.label}
        return set()


class Fingers:
    """Plays one game from a phone, fast and carelessly, and counts what came of each tap."""

    def __init__(self, world, player, random, tally):
        self.phone, self.random, self.tally = Phone(world, player, random.uniform(0, 0.3)), random, tally
        self.faults, self.tapped_at = world.sandbox.faults, 0

    @property
    def hand(self):
        return self.phone.messages[-1]

    async def play(self):
        phone, random = self.phone, self.random
        await asyncio.sleep(1)  # To read a fresh deal, which is deaf for a moment.
        async with asyncio.TaskGroup() as self.taps:
            while shows_a_game(self.hand) and not any(map(self.tally.get, FAULTS)):
                phone.changed.clear()
                await asyncio.sleep(random.choices([0.15, 0.4, 1.5, random.uniform(20, 21)], [30, 30, 30, 2])[0])
                self.faults.slow(random.choice([0, 0.1, 0.4]), chat=phone.chat)
                if self.has_a_choice and random.random() < 0.7:
                    await self.dither()
                    continue
                if button := self.choose(self.hand):
                    self.tap(place := phone.place_of(button, random.random()))
                    if random.random() < 0.6:
                        await asyncio.sleep(random.uniform(0.05, 0.5))
                        self.tap(place, second=True)
                    phone.changed.clear()
                    if random.random() < 0.15:
                        continue  # On to another key of the same screen.
                await asyncio.wait([waiting := asyncio.create_task(phone.changed.wait())], timeout=5)
                waiting.cancel()

    @property
    def has_a_choice(self):
        return any(key.data.startswith(("select", "pick", "hand")) for key in self.hand.buttons)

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

    async def dither(self):
        """A run of taps on different keys, which waits for no screen."""
        await asyncio.sleep(3)
        mind, key, run = Mind(self.hand), None, []
        for left in reversed(range(self.random.randint(2, 7))):
            if not self.has_a_choice or not (key := self.next_in_a_run(mind, key, last=not left)):
                break
            run.append(self.tap(self.phone.place_of(key), cards=mind.meant_by(key), run=tuple(run)))
            await asyncio.sleep(self.random.uniform(0.15, 0.6))
        self.tally["runs"] += 1
        await asyncio.sleep(2)

    def next_in_a_run(self, mind, previous, *, last):
        keys = [key for key in self.hand.buttons if not previous or key.label != previous.label]
        cards = [key for key in keys if CARD.fullmatch(key.label)]
        confirming = [key for key in keys if key.label.startswith(("Beat", "Transfer", "Play"))]
        several = [key for key in keys if key.label.startswith("Several") and not mind.ticking]
        back = [key for key in keys if key.label == "‹ Back" and self.random.random() < 0.1]
        ranks = {card[:-1] for card in mind.chosen}
        likely = [key for key in cards if (key.label[:-1] in ranks if mind.ticking else key.data.startswith("pick"))]
        likely = likely if self.random.random() < 0.75 else []
        return self.random.choice((last and confirming) or several or back or likely or cards or [None])

    def tap(self, place, *, second=False, cards=None, run=()):
        """`cards` are those that it is meant to play, and `run` the taps that have led up to it."""
        now = asyncio.get_running_loop().time()
        after_a_pause, self.tapped_at = now - self.tapped_at > 0.8, now
        key, tap = self.phone.under(place), self.phone.tap(place, self.random.uniform(0, 0.04))

        async def count():
            toast, tally = await tap, self.tally
            kind = "second taps" if second else "taps" if cards is None else "taps in runs"
            before = tally.copy()
            tally[kind] += 1
            tally[f"{kind} refused"] += toast in (TWICE, KEYS_CHANGED)
            tally["silent"] += toast == ""
            tally["refused after a pause"] += after_a_pause and toast in (TWICE, KEYS_CHANGED)
            tally["unmeant"] += second and bool(DID_SOMETHING.match(toast or ""))
            if cards is not None and PLAYED.match(toast or ""):
                played = set(CARD.findall(toast))
                tally["not chosen"] += bool(played - cards)
                tally["sets led in runs"] += len(played) > 1
                tally["picks used in runs"] += key[1].label.startswith(("Beat", "Transfer"))
                found = tally - before
                all_counted = all(DID_SOMETHING.match(each or "") for each in await asyncio.gather(*run))
                found["too few"] = played < cards and all_counted
                tally["too few"] += found["too few"]
            else:
                found = tally - before
            if any(map(found.get, FAULTS)):
                print(dict(+found), key and key[1], toast, cards, [each.result() for each in run if each.done()])
            return toast

        return self.taps.create_task(count())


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
                tally["moved keys"] += key.label == "Take" and place != (0, 0, 2)

    world.sandbox.listen(heard)


async def whole_games(folder, monkeypatch, seed, **settings):
    """They end early at the first fault."""
    random, tally, shuffled = Random(seed), Counter(), Deal.shuffled

    def dealt(rules, players, *_):
        deal = shuffled(rules, players, Random(f"{seed} {players}"))
        if rules.deck < 52:
            return deal
        return replace(deal, hands=(deal.hands[0] + deal.stock[:24], *deal.hands[1:]), stock=deal.stock[24:])

    monkeypatch.setattr(Deal, "shuffled", dealt)
    async with simulated_world(folder, group_rate=20, **settings) as world:
        watch_places(world, tally)

        async def one_table(count, setting):
            players, group = await world.club(count, admin=0)
            await players[0].say(f"/settings {setting}", group)
            await world.deal(players, group, settle=False)
            await asyncio.gather(*(Fingers(world, each, Random(random.random()), tally).play() for each in players))

        world.settle = lambda: asyncio.sleep(1)
        await asyncio.gather(*(one_table(*table) for table in TABLES))
        assert any(map(tally.get, FAULTS)) or len(await world.db.records()) == len(TABLES)
    print(dict(tally))
    return tally


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.slow
async def test_only_chosen_cards_are_played_and_every_tap_gets_a_word(tmp_path, monkeypatch, seed):
    tally = await whole_games(tmp_path, monkeypatch, seed)

    assert {fault: tally[fault] for fault in FAULTS if tally[fault]} == {}
    assert tally["taps in runs refused"] < 0.1 * tally["taps in runs"]
    assert min(tally["second taps"], tally["taps in runs"]) > 200
    assert min(tally["reminders"], tally["sets led in runs"], tally["picks used in runs"]) > 0
    assert tally["largest hand"] >= 30


def play_names_its_cards(keys, above=HandKeyboard._above_the_cards):
    ticked = tuple(CARDS[card] for card in keys._display.ticked or ())
    play = str(commands.Play(*keys._where, Action.ATTACK, ticked))
    return tuple(tuple(k._replace(data=play) if k.data.startswith("ticked") else k for k in row) for row in above(keys))


def a_card_is_played_though_ticking(work, table, seat, by, card, **_):
    return moves._play(work, table, Move(seat, Action.ATTACK, (card,)), by)


@pytest.mark.parametrize(
    ("owner", "guard", "off", "fault"),
    [
        (double_taps, "_MARGIN", 0, "unmeant"),
        (intake, "Toast", lambda *_: Toast(), "silent"),
        (HandKeyboard, "_above_the_cards", play_names_its_cards, "not chosen"),
        (HandKeyboard, "_use_of_picked", lambda keys, use: key_for(use, keys._words), "not chosen"),
        (moves, "_tick", a_card_is_played_though_ticking, "not chosen"),
        (moves, "_USES_PICKED", commands.OnHand, "not chosen"),
    ],
    ids=["double taps", "toasts", "play", "beat", "ticking", "putting back"],
)
@pytest.mark.slow
async def test_with_a_guard_off_the_same_fingers_find_it(tmp_path, monkeypatch, owner, guard, off, fault):
    monkeypatch.setattr(owner, guard, off)
    tally = await whole_games(tmp_path, monkeypatch, 0)
    assert tally[fault] or (off is play_names_its_cards and tally["too few"])
