"""Shows the real page frames that a test has written, for positions that would take many games to reach."""

import json
from dataclasses import dataclass
from typing import Any

from engine.cards import deck
from tests.support.socket_page import Json
from tests.support.table_page import TablePage

_TAKE_THE_SOCKET = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        window.deliver = (frame) => this.onmessage({ data: JSON.stringify(frame) });
        const { id, command } = JSON.parse(text);
        if (!command || !window.replies) return send.call(this, text);
        queueMicrotask(() => deliver({ type: "reply", id, ok: true, text: "", ...replies[command.do] }));
    };
}"""
_SHOW = """async ({ frames, replay }) => {
    window.replies = { replay: { replay } };
    for (const frame of frames) deliver(frame);
    if (!replay) return;
    document.querySelector("#panel .rare button").click();
    while (document.querySelector("#replay").hidden) await new Promise((next) => setTimeout(next));
}"""
_CARDS = [str(card) for card in deck(52)]
TALK = ("Бери, Борис, всё равно не отобьёшься!", "Ещё чего", "Кто козыря зажал? " * 5)


@dataclass(frozen=True)
class Case:
    seats: int
    hand: int
    pairs: int = 6
    vote: bool = False
    talk: bool = False
    replay: bool = False
    stock: int = 12

    @property
    def bout(self) -> list[list[str]]:
        return [_CARDS[2 * pair : 2 * pair + 2] for pair in range(self.pairs)]


class StagedTable:
    """`real` is a state that the bot sent to the first of six players during a vote. Each case is made from it."""

    def __init__(self, table: TablePage) -> None:
        self.table = table
        self.real: Json = {}
        self._shown = 0

    async def install(self) -> None:
        await self.table.page.add_init_script(f"({_TAKE_THE_SOCKET})()")

    async def show(self, case: Case, measure: str = "() => null") -> Any:
        """Returns what the function `measure` then finds in the page."""
        self._shown += 1
        state = self._state(case) | {"table": f"{self._shown:012}"}
        shown: Json = {"frames": [state]}
        if case.replay:
            result = {"losers": [0], "epaulettes": 0, "congratulation": "", "verdict": "", "reviewable": False}
            state |= {"stage": "finished", "result": result, "buttons": [], "clock": None}
            shown["replay"] = [state["game"] | {"hands": _hands(case), "events": [state["game"]["lastBout"]]}]
        if case.talk:
            said = zip(range(case.seats)[::-1], TALK, strict=False)
            lines = [{"seat": seat, "name": "", "text": text, "at": self._shown} for seat, text in said]
            shown["frames"].append(state | {"talk": state["talk"] | {"lines": lines}})
        script = f"async (shown) => {{ await ({_SHOW})(JSON.parse(shown)); return JSON.stringify(({measure})()); }}"
        return json.loads(await self.table.page.evaluate(script, json.dumps(shown)))

    def _state(self, case: Case) -> Json:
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
            "lastBout": took | {"text": "Борис Александрович берёт 12 карт."},
        }
        buttons = [button for button in real["buttons"] if case.vote or button["name"] in ("take", "done")]
        state = real | {"seats": real["seats"][: case.seats], "game": game, "buttons": buttons, "events": []}
        return state | {"notices": real["notices"] if case.vote else []}


def _hands(case: Case) -> list[list[str]]:
    """The others share what is left of the pack, up to six each."""
    held, rest = _CARDS[12 : 12 + case.hand], _CARDS[12 + case.hand : -1]
    return [held, *(rest[other :: case.seats - 1][:6] for other in range(case.seats - 1))]
