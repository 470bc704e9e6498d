"""One update being handled: who sent it, where, and how to answer.

A handler never waits on Telegram. When it needs to know someone's standing in a group it raises
`AskTelegram`, and is run again from the start once the answer is in.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from bot.host import happenings
from bot.host.hosting import Host, Place
from bot.host.thinking import Thinker
from bot.screens.content import Content, Keyboard, Note, Site
from bot.screens.words import Words, words_in
from bot.storage.codec import Codec
from bot.storage.store import Store
from bot.storage.transaction import Transaction
from bot.tables.people import Group, Person
from bot.tables.refusal import Refusal
from bot.tables.table import Table

NOTE = Codec(Note)


class Standing(Enum):
    ANONYMOUS_ADMIN = auto()
    ADMIN = auto()
    MEMBER = auto()
    OUTSIDER = auto()
    BANNED = auto()
    UNKNOWN = auto()
    """Telegram will not say, as when the bot is no admin or is not in the group."""
    NO_ANSWER = auto()


class AskTelegram(Exception):
    def __init__(self, chat: int, user: int) -> None:
        self.about = (chat, user)


class Answer(NamedTuple):
    text: str = ""
    alert: bool = False
    url: str | None = None


@dataclass(frozen=True)
class Services:
    store: Store
    thinker: Thinker
    site: Site
    language: str
    allowed_chats: frozenset[int] | None
    peek_fact: str
    """Under this name the database remembers whether the Bot API server has ephemeral messages."""


@dataclass(frozen=True)
class Origin:
    """Where an update came from. A press on an ephemeral message may name no chat."""

    chat: int | None
    title: str = ""
    thread: int = 0
    topic: str = ""
    message: int | None = None
    query: str | None = None
    """Set when the update is a tap."""
    anonymous_admin: bool = False

    @property
    def in_group(self) -> bool:
        return self.chat is None or self.chat < 0


@dataclass
class Call:
    host: Host
    services: Services
    standings: Mapping[tuple[int, int], Standing]
    origin: Origin
    sender: Person | None
    """None for someone who posts as a channel or as the group itself."""
    answer: Answer | Callable[[], Awaitable[Answer]] = field(default_factory=Answer)
    afterwards: Callable[[], Awaitable[None]] | None = None
    """Slow work to start once the tap is answered."""
    _place: Place | None = None

    @property
    def tx(self) -> Transaction:
        return self.host.tx

    @property
    def site(self) -> Site:
        return self.services.site

    @property
    def in_group(self) -> bool:
        return self.origin.in_group

    @property
    def person(self) -> Person:
        if self.sender is None:
            raise Refusal("anonymous")
        return self.sender

    @property
    def own_words(self) -> Words:
        """For what only the sender sees."""
        return words_in(self.sender.language if self.sender else self.services.language)

    @property
    def words(self) -> Words:
        """For what the whole chat sees."""
        return words_in(self._place.group.language) if self._place else self.own_words

    async def place(self) -> Place:
        """The group this came from, remembered if it is new. Refuses a group that is not served."""
        if self._place is None:
            origin = self.origin
            if origin.chat is None or not origin.in_group:
                raise Refusal("stale-button")
            known = await self.tx.group(origin.chat)
            if known and known.moved_to:
                known = await self.tx.group(known.moved_to)
            group = known or Group(origin.chat, origin.title, self.own_words.language)
            self.require_served_group(group)
            topics = group.topics | ({origin.thread: origin.topic} if origin.topic else {})
            group = replace(group, title=origin.title, topics=topics)
            if group != known:
                await happenings.update_group(self.host, group)
            self._place = Place(group, origin.thread)
        return self._place

    def require_served_group(self, group: Group) -> None:
        allowed = self.services.allowed_chats
        if allowed is not None and allowed.isdisjoint((group.id, group.moved_from)):
            raise Refusal("group-not-served", id=group.id)

    def require_served_person(self) -> None:
        if self.services.allowed_chats is not None and not self.person.guest:
            raise Refusal("person-not-served")

    def standing(self, chat: int, user: int) -> Standing:
        if (chat, user) not in self.standings:
            raise AskTelegram(chat, user)
        if self.standings[chat, user] is Standing.NO_ANSWER:
            raise Refusal("try-again")
        return self.standings[chat, user]

    def is_admin(self, chat: int | None) -> bool:
        if self.sender is None or chat is None:
            return self.origin.anonymous_admin
        return self.standing(chat, self.sender.id) in (Standing.ADMIN, Standing.ANONYMOUS_ADMIN)

    async def table(self, id_: str) -> Table:
        """The table a button names, if the sender has anything to do with it."""
        table = await self.tx.table(id_)
        if table is None:
            raise Refusal("table-closed")
        if self.person.id not in table.chats and (table.chat is None or table.chat != self.origin.chat):
            raise Refusal("not-your-game")
        return table

    async def table_here(self) -> Table:
        table = await self.tx.table_at((await self.place()).venue)
        if table is None:
            raise Refusal("no-table-here")
        return table

    def toast(self, key: str, /, *, alert: bool = False, **arguments: str | int) -> None:
        """Answer a tap. A command's answer is the change on the screen."""
        self.answer = Answer(self.own_words.plain(key, at=self._suffix, **arguments), alert)

    async def tell(self, key: str, keyboard: Keyboard = (), /, **arguments: str | int) -> None:
        """A toast for a tap, and a message for a command."""
        if self.origin.query:
            self.toast(key, alert=False, **arguments)
        else:
            await self.reply(Content(self.html(key, **arguments), keyboard))

    def html(self, key: str, /, **arguments: str | int) -> str:
        return self.words.html(key, at=self._suffix, **arguments)

    async def reply(self, content: Content, *, file: tuple[str, str] | None = None) -> None:
        chat = self._place.group.id if self._place else self.origin.chat or self.person.id
        await self.tx.add_note(chat, NOTE.dump(Note(content.html, content.keyboard, self.origin.thread, file=file)))

    async def replace(self, content: Content) -> None:
        """Edit the message whose button was pressed."""
        if self.origin.chat and self.origin.message:
            note = Note(content.html, content.keyboard, replaces=self.origin.message)
            await self.tx.add_note(self.origin.chat, NOTE.dump(note))

    @property
    def _suffix(self) -> str:
        return self.site.suffix(self.in_group)
