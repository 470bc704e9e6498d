"""Shows the real page frames that a test has written, for positions that would take many games to reach."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

from engine.cards import deck
from tests.support.socket_page import Json
from tests.support.table_page import TablePage

_TAKE_THE_SOCKET = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        window.deliver = (frame) => this.onmessage({ data: JSON.stringify(frame) });
        const { type, id, command } = JSON.parse(text);
        // At once, or a jump of the test's clock would look like a silent line.
        if (type === "beat") queueMicrotask(() => deliver({ type: "pong" }));
        if (!command || !window.replies) return send.call(this, text);
        queueMicrotask(() => deliver({ type: "reply", id, ok: true, text: "", ...replies[command.do] }));
    };
}"""
_SHOW = """async ({ frames, replay, taps }) => {
    window.replies = { replay: { replay, game: frames[0] } };
    window.deliveredAt = performance.now();
    for (const frame of frames) deliver(frame);
    for (const card of taps) document.querySelector(`[data-card="${card}"]`).click();
    if (!replay) return;
    document.querySelector("#panel .rare button").click();
    while (document.querySelector("#replay").hidden) await new Promise((next) => setTimeout(next));
}"""
_CARDS = [str(card) for card in reversed(deck(52))]
"""The highest first, since the court cards cost most to draw."""
_NEWS = "Борис Александрович бьёт 10♠ картой Д♠."
_PROMPT = "Думает Борис Александрович.\nНаготове: 7♣\nПока это видно только вам. Передумали — нажмите ещё раз."
TALK = ("Бери, Борис, всё равно не отобьёшься!", "Ещё чего", "Кто козыря зажал? " * 5)


@dataclass(frozen=True)
class Case:
    seats: int
    hand: int
    pairs: int = 6
    vote: bool = False
    talk: bool = False
    """Up to three speak at once, and everybody reacts."""
    replay: bool = False
    away: bool = False
    """A stand-in plays for the reader."""
    partners: bool = False
    """Two sides. The second seat is out, and the fourth defends for it."""
    stock: int = 12
    raised: bool = False
    """Every card that can be played has been chosen for a lead."""

    @property
    def bout(self) -> list[list[str]]:
        return [_CARDS[2 * pair : 2 * pair + 2] for pair in range(self.pairs)]


class StagedTable:
    """`real` is a state that the bot sent to the first seat of a game. Each case is made from it."""

    def __init__(self, table: TablePage) -> None:
        self.table = table
        self.real: Json = {}
        self._tables = 0

    async def install(self) -> None:
        await self.table.page.add_init_script(f"({_TAKE_THE_SOCKET})()")

    async def show(self, case: Case, measure: str = "() => null") -> Any:
        """At a new table. Returns what the function `measure` then finds in the page."""
        self._tables += 1
        state, replay = self._state(case), None
        frames = [state, state | {"events": [{"kind": "take", "seat": 0, "text": _NEWS}]}]
        if case.replay:
            result = {"losers": [0], "epaulettes": [0] * case.seats, "congratulation": "", "verdict": "Вы в дураках!"}
            past = {"table": state["table"], "reviewable": False}
            state = state | {"stage": "finished", "result": result, "pastGame": past, "buttons": [], "clock": None}
            frames = [state]
            replay = [state["game"] | {"hands": _hands(case), "events": [state["game"]["lastBout"]]}]
        if case.talk:
            seats = range(case.seats)[::-1]
            said = [*zip(seats, TALK, strict=False), *((seat, "😂") for seat in seats)]
            lines = [
                {"seat": seat, "name": "", "text": text, "at": self._tables + at / 100}
                for at, (seat, text) in enumerate(said)
            ]
            frames.append(state | {"talk": state["talk"] | {"lines": lines}})
        return await self._deliver(frames, measure, replay, list(state["game"]["uses"]) if case.raised else [])

    async def deal(self, seats: int, measure: str) -> Any:
        self._tables += 1
        state = self._state(Case(seats, hand=6, pairs=0), {"discards": 0, "lastBout": None})
        return await self._deliver([state | {"events": [{"kind": "deal", "text": ""}]}], measure)

    async def take(self, shown: Case, measure: str) -> Any:
        """The reader takes the bout of the case that is showing."""
        before = self._state(shown)["game"]
        hand = [*before["hand"], *(card for pair in shown.bout for card in pair)]
        changes = {"bout": before["bout"] + 1, "pairs": [], "hand": hand, "counts": [len(hand), *before["counts"][1:]]}
        state = self._state(shown, changes | {"uses": {}})
        return await self._deliver([state | {"events": [before["lastBout"] | {"seat": 0}]}], measure)

    async def _deliver(
        self, frames: list[Json], measure: str, replay: list[Json] | None = None, taps: Sequence[str] = ()
    ) -> Any:
        shown = json.dumps({"frames": frames, "replay": replay, "taps": taps})
        script = f"async (shown) => JSON.stringify(await ({_SHOW})(JSON.parse(shown)).then({measure}))"
        return json.loads(await self.table.page.evaluate(script, shown))

    def _state(self, case: Case, changes: Json | None = None) -> Json:
        hands, real = _hands(case), self.real
        took = {"kind": "taken", "seat": 1, "pairs": case.bout, "shed": [], "out": []}
        game = real["game"] | {
            "trump": _CARDS[-1],
            "stock": case.stock,
            "discards": 12,
            "counts": list(map(len, hands)),
            "pairs": case.bout,
            "hand": hands[0],
            "uses": {card: [{"kind": "attack", "command": {"do": "move"}}] for card in hands[0][::3]},
            "together": [{"cards": hands[0], "most": case.hand}] if case.raised else [],
            "lastBout": took | {"text": "Борис Александрович берёт 12 карт."},
        }
        seats = list(islice(cycle(real["seats"]), case.seats))
        if case.partners:
            seats = [seat | {"side": index % 2} for index, seat in enumerate(seats)]
            seats[0] |= {"role": "attacker", "label": "ходит"}
            seats[1] |= {"role": "out", "label": "без карт"}
            seats[3] |= {"role": "defender", "label": "отбивается"}
            seats[5:] = [seat | {"role": "waiting", "label": ""} for seat in seats[5:]]
            game |= {"attacker": 0, "defender": 3, "acting": 3, "playingFor": [[3, 1]]}
        if case.away:
            seats[0] = seats[0] | {"role": "waiting", "label": "автопилот", "standIn": True}
        return real | {
            "table": f"{self._tables:012}",
            "prompt": _PROMPT,
            "seats": seats,
            "game": game | (changes or {}),
            "buttons": [button for button in real["buttons"] if case.vote or button["name"] in ("take", "done")],
            "notices": real["notices"] if case.vote else [],
            "events": [],
        }


def _hands(case: Case) -> list[list[str]]:
    """The others share what is left of the pack, up to six each."""
    held, rest = _CARDS[12 : 12 + case.hand], _CARDS[12 + case.hand : -1]
    hands = [held, *(rest[other :: case.seats - 1][:6] for other in range(case.seats - 1))]
    return [[] if case.partners and seat == 1 else hand for seat, hand in enumerate(hands)]
