"""What is wanted in one chat and what is there: the data that the planner works on. Instants are on the game clock.

What a message shows is remembered only in memory, so after a restart every message of a changed screen is drawn again.
"""

from dataclasses import dataclass, field

from bot.chat.picture.spec import PictureSpec
from bot.chat.replies import Reply
from bot.chat.screens.content import Content, MessageSpec
from bot.model.outcomes import Report

NEVER = float("inf")
MOST_COPIES = 3
"""A send that is never confirmed may have arrived each time, so it is tried only this often."""


@dataclass(frozen=True)
class Posted:
    """A message of ours in a chat."""

    id: int
    photo: bool = False
    inline: str = ""
    """All that names an inline message. Its `id` is 0."""


@dataclass
class Messages:
    """The stored part of a screen."""

    posted: dict[str, Posted | None] = field(default_factory=dict)
    """By key. None marks one that is not to be posted again."""
    reposts: int = 0

    def retire(self, key: str) -> None:
        """Free the key. The message gets one that nobody wants, and so is deleted."""
        if (posted := self.posted.pop(key, None)) and not posted.inline:
            self.posted[f"old {posted.id}"] = posted

    def aim_for(self, wanted: dict[str, MessageSpec]) -> None:
        """An inline message passes from table to table. One that has given it up cannot take it back by an edit."""
        kept = {key: each for key, each in self.posted.items() if key in wanted or (each and not each.inline)}
        taken = {
            key: Posted(0, inline=spec.inline) for key, spec in wanted.items() if spec.inline and not spec.edit_only
        }
        self.posted = taken | kept


@dataclass(repr=False)
class Delivery:
    """How the sending of one message is going."""

    waiting_since: float | None = None
    retry_at: float = 0.0
    failures: int = 0
    failing_since: float = NEVER
    logged: bool = False
    has_its_turn: bool = False
    """Of a bulk message: the gate has let it through, for one attempt."""
    unconfirmed_sends: int = 0

    shown: Content | None = None
    shown_picture: PictureSpec | None = None
    recheck_at: tuple[float, ...] = ()
    """An unconfirmed edit may land after a newer one, so the message is written again at these times."""
    picture_failures: int = 0
    picture_suspected: int = 0
    """Counted against the picture only if words alone get through: an outage or a mute costs no picture."""


@dataclass(eq=False, repr=False)
class Screen:
    """One table's messages in one chat."""

    table_id: str
    messages: Messages = field(default_factory=Messages)
    wanted: dict[str, MessageSpec] = field(default_factory=dict)
    deliveries: dict[str, Delivery] = field(default_factory=dict)
    topic: int = 0
    seen_turn: int = 0
    """The last turn that its reader was shown."""

    def want(self, wanted: dict[str, MessageSpec], since: float, *, redraw: bool = False) -> None:
        """Aim for a new state, which has been waiting `since` then.

        A change that this chat cannot see must not start a message's wait, or the time of its next edit would tell.
        """
        up_to_date = {key for key, spec in self.wanted.items() if spec.content == self.deliveries[key].shown}
        boards = {key for key, spec in self.wanted.items() if spec.shows_games}
        self.wanted = wanted
        self.messages.aim_for(wanted)
        self.deliveries = {key: self.deliveries.get(key) or Delivery() for key in (*wanted, *self.messages.posted)}
        for key, delivery in self.deliveries.items():
            spec = wanted.get(key)
            if redraw:
                delivery.shown = delivery.shown_picture = None
            if delivery.waiting_since is None or key in up_to_date or (spec and spec.content == delivery.shown):
                delivery.waiting_since = since
            # The board that is replaced may be late already, so the new one goes at once, and before the old one ends.
            if spec and spec.shows_games and key not in boards:
                delivery.waiting_since = -NEVER
            elif key in boards and not (spec and spec.shows_games):
                delivery.waiting_since = since
            if (spec and spec.starts_turn) or (delivery.retry_at == NEVER and delivery.unconfirmed_sends < MOST_COPIES):
                delivery.retry_at = 0.0

    @property
    def needs_reader(self) -> bool:
        return any(
            spec.needs_reader and (spec.starts_turn or self.deliveries[key].shown != spec.content)
            for key, spec in self.wanted.items()
        )

    @property
    def waiting_hand(self) -> MessageSpec | None:
        """The hand, while its game waits for its reader."""
        return next((spec for spec in self.wanted.values() if spec.needs_reader and spec.starts_turn), None)

    @property
    def is_a_call(self) -> bool:
        return any(spec.is_a_call for spec in self.wanted.values())

    @property
    def on_a_clock(self) -> bool:
        return any(spec.on_a_clock for spec in self.wanted.values())

    @property
    def posted(self) -> list[Posted]:
        return [message for message in self.messages.posted.values() if message]

    @property
    def awaits_recheck(self) -> bool:
        return any(each.recheck_at and each.shown and each.retry_at != NEVER for each in self.deliveries.values())

    @property
    def delivered_turn(self) -> int | None:
        shown = (spec for key, spec in self.wanted.items() if spec.content == self.deliveries[key].shown)
        return next((spec.starts_turn for spec in shown if spec.starts_turn), None)


@dataclass(eq=False, repr=False)
class WaitingReply:
    id: int
    what: Reply | Report
    delivery: Delivery = field(default_factory=Delivery)
    worded: Reply | None = None
    """A report, once it is worded."""
    worded_at: float = -NEVER
