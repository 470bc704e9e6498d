"""What is left of `strong` when many play it at once: `python -m benchmarks.solo_crowd`.

The real bot runs against the sandbox. Each person plays as `lowest` does, and asks for a review after every loss.
"""

import argparse
import asyncio
import os
import socket
import tempfile
import time
from pathlib import Path
from statistics import median

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.load.meter import spread
from benchmarks.strength.matches import with_margin
from bot.sandbox import Button, Message, Sandbox, Tap
from bot.sandbox.process import BotProcess
from tests.support.crowd import Autoplayer, Crowd
from tests.support.screens import CARD, PLAY_AGAIN, labelled, newest, table_of
from tests.support.waiting import until, within

_REVIEW = "Where did I go wrong?"
_REVIEWED = ("The game turned here", "The game was already lost here", "That ending is too deep")
_PATIENCE = 300
_LONGEST_GAME = 400
"""In taps."""


class Soloist(Autoplayer):
    def __init__(self, crowd: Crowd, pace: float) -> None:
        super().__init__(crowd, f"Player {len(crowd.players)}")
        self._pace = pace
        self.scores: dict[str | None, float] = {}
        """The computer's, by table, in the order of play."""
        self.asked: list[float] = []
        self.answered: list[float] = []
        """When each review was asked for, and when each came."""

    async def sit_down(self, within_seconds: float) -> None:
        await asyncio.sleep(self.random.uniform(0, within_seconds))
        self.user.start()
        welcome = await until(lambda: newest(self.user.chat, lambda message: message.buttons), _PATIENCE, every=0.2)
        self.user.press(welcome, "Strong")

    def see(self, message: Message) -> None:
        if message.text.startswith(_REVIEWED):
            self.answered.append(time.time())
        elif labelled(message, PLAY_AGAIN) and table_of(message) not in self.scores:
            lost, drawn = "You are the durak" in message.text, "A draw" in message.text
            self.scores[table_of(message)] = 0.5 if drawn else lost
            if (review := labelled(message, _REVIEW)) and not self.crowd.resting:
                self.asked.append(self.touch(message, review).at)
        super().see(message)

    def choose(self, hand: Message) -> Button | None:
        """A hand shows its cards cheapest first, and ends with Take and Done."""
        lit = [button for button in hand.buttons if button.style and "👉" in hand.text]
        cards = [button for button in lit if CARD.fullmatch(button.label)]
        return labelled(hand, PLAY_AGAIN) or next(iter(cards or lit), None)

    def pause(self, button: Button) -> float:
        return self._pace * self.random.uniform(0.5, 1.5)


async def _efforts(listen: str) -> dict[str, float]:
    async with aiohttp.request("GET", f"http://{listen}/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    samples = [sample for family in families for sample in family.samples]
    return {each.labels["effort"]: each.value for each in samples if each.name == "durak_strong_decisions_total"}


def _free_address() -> str:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return f"127.0.0.1:{server.getsockname()[1]}"


async def measure(people: int, games: int, pace: float, folder: Path) -> None:
    listen = _free_address()
    async with Sandbox(history=20) as sandbox, BotProcess(sandbox, folder, listen=listen) as bot:
        crowd = Crowd(sandbox, seed=1)
        players = [Soloist(crowd, pace) for _ in range(people)]
        began = time.monotonic()
        await asyncio.gather(*(player.sit_down(4 * pace) for player in players))
        # Everyone plays on until the slowest is done, but only first games count, or short ones would count for more.
        await until(lambda: all(len(each.scores) >= games for each in players), games * _LONGEST_GAME * pace, every=1)
        crowd.resting, seconds = True, time.monotonic() - began
        efforts = await _efforts(listen)
        await within(lambda: all(len(each.answered) == len(each.asked) for each in players), _PATIENCE)
        if not bot.running or "Traceback" in bot.log:
            raise RuntimeError(f"The bot failed:\n{bot.log}")
    print(f"{people} people, {len(crowd.taps) / seconds:.0f} taps a second for {seconds:.0f} s")
    _report(players, games, efforts, crowd.taps)


def _report(players: list[Soloist], games: int, efforts: dict[str, float], taps: list[Tap]) -> None:
    scores = [score for player in players for score in list(player.scores.values())[:games]]
    print(f"strong scores {with_margin(scores)} in {len(scores)} games")
    total = sum(efforts.values())
    print(f"its {total:.0f} decisions:", ", ".join(f"{count / total:.1%} {name}" for name, count in efforts.items()))
    waits = [came - asked for each in players for asked, came in zip(each.asked, each.answered, strict=False)] or [0]
    asked, answered = (sum(len(each.asked) for each in players), sum(len(each.answered) for each in players))
    print(f"reviews: {answered} of {asked} came, in a median of {median(waits):.1f} s and at most {max(waits):.1f} s")
    print(f"taps answered: {spread([tap.latency or float('inf') for tap in taps])}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solo_crowd", description=__doc__)
    parser.add_argument("--people", type=int, default=200, help="each at a table of their own (200)")
    parser.add_argument("--games", type=int, default=2, help="that count, for each person (2)")
    parser.add_argument("--pace", type=float, default=2.5, help="seconds that a person takes to tap, on average (2.5)")
    given = parser.parse_args()
    if given.people < 2 or given.games < 1 or given.pace <= 0:
        parser.error("it takes two people, one game and a positive pace")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}", flush=True)
    with tempfile.TemporaryDirectory(prefix="durak-crowd-") as folder:
        asyncio.run(measure(given.people, given.games, given.pace, Path(folder)))


if __name__ == "__main__":
    main()
