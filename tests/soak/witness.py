"""What was seen on Telegram's side during the run, kept for the audit."""

import contextlib
import math
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import NamedTuple

from bot.chat.api import TIMEOUT
from bot.tools.sandbox import Change, Message, Sandbox
from engine.cards import CardSet, card_set, parse_cards
from tests.support.screens import CARD, PILES, PLAY_AGAIN, labelled, progress, table_of
from tests.support.socket_page import Json, SocketPage

_SUIT_LETTERS = str.maketrans("♠♥♦♣", "shdc")
_CARD_IN_DATA = re.compile(r"(?<= )(?:10|[2-9JQKA])[shdc]\b")
_NUMBER = re.compile(r"Table (\d+) · ")
_CHAMPION = re.compile(r"🏆 Champions?\b|🤝 The championship is over")
_RING, _SEAT_IS_READY = "Another game?", "You have a seat in the next game"
_RECOVERS_WITHIN = 5.0
"""After a fault, the bot may take this long to try again."""
_OF_A_REPLY = ("quit ", "kick ", "whom ", "chosen ", "leave ", "cancel ", "ending ", "end ", "which ")
"""Buttons that lead a reply to a command, which is not one of a table's own messages, though it names one."""


class Sight(NamedTuple):
    """The cards that a message held at one moment."""

    progress: tuple[int, ...] | None
    cards: CardSet
    number: int | None
    """On a board that games share, it tells which of them this is."""


class Frame(NamedTuple):
    """The cards that one frame to a page named."""

    user: int
    table: str
    bout: int
    cards: CardSet


@dataclass
class PageMove:
    user: int
    table: str
    command: Json
    confirmed: bool = False


@dataclass
class Trail:
    sent_at: float
    changed_at: float
    table: str | None = None
    sights: set[Sight] = field(default_factory=set)
    called_at: float | None = None
    """When it first called its reader to a lobby."""
    rung_at: float | None = None
    """The same, if that was to a seat which they had not taken."""
    seated_at: float | None = None
    """When it first showed a seat in a lobby, or a game."""


@dataclass
class Span:
    began: float = field(default_factory=time.time)
    ended: float = math.inf


def cards_named(text: str) -> CardSet:
    return card_set(parse_cards(" ".join(CARD.findall(text)).translate(_SUIT_LETTERS)))


def ends_a_championship(message: Message) -> bool:
    return _CHAMPION.match(message.text) is not None


class Witness:
    def __init__(self, sandbox: Sandbox) -> None:
        """The sandbox must log its calls."""
        self.trails: dict[Message, Trail] = {}
        """For every message of the bot's."""
        self.inline: defaultdict[Message, set[Sight]] = defaultdict(set)
        """For every message that was sent by way of the bot."""
        self.hosts: set[int] = set()
        """Those who sent one."""
        self.frames: Counter[Frame] = Counter()
        self.page_moves: dict[str, PageMove] = {}
        """By the id of the request."""
        self.pages: set[SocketPage] = set()
        """Those that still show a game in play."""
        self.changed_at = time.time()
        self.finished: set[str] = set()
        """The games whose results offered another, which those of a championship do not."""
        self.closed: set[str] = set()
        """Tables seen to be over, finished or not."""
        self.damaged: set[str] = set()
        """Tables whose rows were spoiled on purpose."""
        self.staged: Counter[str] = Counter()
        self.erased: set[int] = set()
        self.voted_out: set[int] = set()
        """Those against whom enough votes were cast."""
        self.traces: set[str] = set()
        """Where someone was still stored, long after their erasure."""
        self.waits: defaultdict[str, list[float]] = defaultdict(list)
        """The seconds that bystanders waited, for taps and for moves, while other chats were troubled."""
        self.delays: list[str] = []
        """Those that were too long."""
        self.called: set[int | None] = set()
        """The chats that a call has named."""
        self.hidden: set[Message] = set()
        """Messages that people deleted."""
        self.shut: defaultdict[int, list[Span]] = defaultdict(list)
        """By chat, when the bot could not write there."""
        self.blackouts: list[Span] = []
        """When a message's id might not have reached the database."""
        self.held_up: defaultdict[int | None, list[Span]] = defaultdict(list)
        """By chat, or under None for all, when Telegram was failing or refusing calls."""
        self.lost_replies: defaultdict[int, list[float]] = defaultdict(list)
        """By chat, when a message was sent and the bot was not told."""
        self.refusals: Counter[int] = Counter()
        """By chat, calls that broke a flood limit."""
        self.breaches: list[str] = []
        """Of the promise that nothing gets stuck, as noticed during the run."""
        self._sandbox = sandbox
        sandbox.listen(self._note)

    def shut_for_good(self, chat: int) -> None:
        self.shut[chat].append(Span())

    def shut_for_now(self, chat: int) -> contextlib.AbstractContextManager[None]:
        return _spanning(self.shut[chat])

    def blackout(self) -> contextlib.AbstractContextManager[None]:
        return _spanning(self.blackouts)

    def flood_limits(self) -> contextlib.AbstractContextManager[None]:
        return _spanning(self.held_up[None])

    def was_held_up(self, chats: Iterable[int], began: float, ended: float) -> bool:
        """Whether a fault may have kept a message from one of these chats at some time in between."""
        own = (span for chat in chats for span in (*self.held_up[chat], *self.shut[chat]))
        spans = (*self.blackouts, *self.held_up[None], *own)
        return any(span.began <= ended and span.ended + _RECOVERS_WITHIN >= began for span in spans)

    def read_calls(self) -> None:
        """Empties the sandbox's log, which would otherwise hold every picture."""
        for call in self._sandbox.calls:
            self.called.add(call.params.get("chat_id"))
            if call.fault and (chat := call.params.get("chat_id")):
                self.held_up[chat].append(Span(call.at, call.at + TIMEOUT * (call.fault in ("hang", "stall", "late"))))
            if call.fault in ("lose", "hang") and call.method.startswith("send"):
                self.lost_replies[call.params["chat_id"]].append(call.at)
            elif call.status == HTTPStatus.TOO_MANY_REQUESTS and not call.fault:
                inline = self._sandbox.inline_messages.get(call.params.get("inline_message_id", ""))
                self.refusals[inline.chat.id if inline else call.params["chat_id"]] += 1
        self._sandbox.calls.clear()

    def _note(self, change: Change, message: Message) -> None:
        if message.inline_id:
            self.inline[message].update(sight for sight in _sights(message) if sight.cards)
        if change == "deleted" or not message.from_bot:
            return
        self.read_calls()
        now, text, buttons = time.time(), message.text, message.buttons
        trail = self.trails.setdefault(message, Trail(now, now))
        trail.changed_at = self.changed_at = now
        if buttons and table_of(message) != "-" and not (buttons[0].data or "").startswith(_OF_A_REPLY):
            trail.table = trail.table or table_of(message)

        if _RING in text or _SEAT_IS_READY in text:
            trail.called_at = trail.called_at or now
        if _RING in text:
            trail.rung_at = trail.rung_at or now
        elif (
            PILES.search(text)
            or labelled(message, "Deal")
            or (labelled(message, "Invite") and not labelled(message, "Join"))
        ):
            trail.seated_at = trail.seated_at or now
        trail.sights.update(sight for sight in _sights(message) if sight.cards)

        if trail.table and ("was cancelled" in text or "was closed" in text):
            self.closed.add(trail.table)
        elif trail.table and labelled(message, PLAY_AGAIN):
            self.closed.add(trail.table)
            if not ends_a_championship(message):
                self.finished.add(trail.table)


def _sights(message: Message) -> Iterator[Sight]:
    """A board that games share has a paragraph for each. Whatever else it holds is of none of them."""

    def sight(text: str, number: int | None, more: CardSet = 0) -> Sight:
        return Sight(progress(text), cards_named(text) | more, number)

    shared, rest = len(PILES.findall(message.text)) > 1, [button.label for button in message.buttons]
    for paragraph in message.text.split("\n\n"):
        if shared and (title := _NUMBER.match(paragraph)):
            yield sight(paragraph, int(title[1]))
        else:
            rest.append(paragraph)
    in_data = _CARD_IN_DATA.findall(" ".join(button.data or "" for button in message.buttons))
    yield sight("\n".join(rest), None, card_set(parse_cards(" ".join(in_data))))


@contextlib.contextmanager
def _spanning(spans: list[Span]) -> Iterator[None]:
    spans.append(span := Span())
    yield
    span.ended = time.time()
