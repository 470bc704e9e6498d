"""What is left of `strong` when many play it at once."""

import asyncio
import time

from benchmarks.harness.figures import Figures, latencies, mean_with_margin
from benchmarks.harness.meter import waited
from benchmarks.harness.stage import Stage, eventually
from bot.tools.sandbox import Button, Message
from tests.support.crowd import Autoplayer, Crowd
from tests.support.screens import CARD, PLAY_AGAIN, labelled, newest, table_of
from tests.support.waiting import until

_THINKING = 2.5
_LONGEST_GAME = 400 * _THINKING
_REVIEWED = ("The game turned here", "The game was already lost here", "That ending is too deep")


async def solo(stage: Stage, people: int = 200, games: int = 2) -> Figures:
    """People each play the strong computer as `lowest` would, and ask for a review after every loss."""
    await stage.start_bot()
    players = [_Soloist(stage.crowd) for _ in range(people)]
    await asyncio.gather(*(player.sit_down() for player in players))
    # Everyone plays on until the slowest is done, but only first games count, or short ones would count for more.
    await until(lambda: all(len(player.scores) >= games for player in players), games * _LONGEST_GAME, every=1)
    stage.crowd.resting = True
    await eventually(lambda: not any(player.reviews_asked_at for player in players))

    score, margin = mean_with_margin([each for player in players for each in list(player.scores.values())[:games]])
    figures = {"strong's score (%)": 100 * score, "its margin (%)": 100 * margin}
    for effort in ("full", "reduced", "normal"):
        figures[f"decisions, {effort}"] = await stage.metric("durak_strong_decisions_total", effort=effort)
    figures |= latencies("review", [wait for player in players for wait in player.review_waits])
    return figures | latencies("tap answered", [waited(tap) for tap in stage.crowd.taps])


class _Soloist(Autoplayer):
    def __init__(self, crowd: Crowd) -> None:
        super().__init__(crowd, f"Player {len(crowd.players)}")
        self.scores: dict[str | None, float] = {}
        """The computer's, by table, in the order of play."""
        self.reviews_asked_at: list[float] = []
        self.review_waits: list[float] = []

    async def sit_down(self) -> None:
        await asyncio.sleep(self.random.uniform(0, 4 * _THINKING))
        self.user.start()
        menu = await eventually(lambda: newest(self.user.chat, lambda message: message.buttons))
        self.user.press_data(menu, "solo - strong")  # Every release deals at once on this.

    def see(self, message: Message) -> None:
        if message.text.startswith(_REVIEWED):
            self.review_waits.append(time.time() - self.reviews_asked_at.pop(0))
        elif labelled(message, PLAY_AGAIN) and table_of(message) not in self.scores:
            self.scores[table_of(message)] = 0.5 if "A draw" in message.text else "You are the durak" in message.text
            if (review := labelled(message, "Where did I go wrong?")) and not self.crowd.resting:
                self.reviews_asked_at.append(self.touch(message, review).at)
        super().see(message)

    def choose(self, hand: Message) -> Button | None:
        """A hand shows its cards cheapest first, and ends with Take and Done."""
        lit = [button for button in hand.buttons if button.style and "👉" in hand.text]
        cards = [button for button in lit if CARD.fullmatch(button.label)]
        return labelled(hand, PLAY_AGAIN) or next(iter(cards or lit), None)

    def pause(self, button: Button) -> float:
        return _THINKING * self.random.uniform(0.5, 1.5)
