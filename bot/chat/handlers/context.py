"""Who sent an update and from where, and the ways to answer it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.chat.handlers.incoming import Origin
from bot.chat.replies import Reply, Report
from bot.chat.screens.content import BotInfo, Content, Keyboard
from bot.i18n import Words, words_in
from bot.service.access import Actor
from bot.service.thinking import Thinker
from bot.service.work import Work
from bot.tables.people import Group
from bot.tables.venue import GroupVenue
from bot.tables.view import TableView


class Toast(NamedTuple):
    """The answer to a tap, which only the one who tapped sees."""

    text: str = ""
    alert: bool = False
    url: str | None = None


@dataclass(frozen=True, repr=False)
class Answer:
    """Replies are committed with the change; the rest follows the commit. Answers add up with `+`."""

    toast: Toast | Callable[[], Awaitable[Toast]] | None = None
    replies: tuple[tuple[int, Reply | Report], ...] = ()
    """Each with its chat."""
    later: Callable[[], Awaitable["Answer"]] | None = None
    """Slow work, to start once the tap is answered."""
    language: str | None = None
    """The toast's."""

    def __add__(self, other: "Answer") -> "Answer":
        return Answer(self.toast or other.toast, self.replies + other.replies, self.later or other.later)


@dataclass(frozen=True)
class Dependencies:
    bot: BotInfo
    thinker: Thinker


@dataclass(frozen=True, repr=False)
class Context:
    work: Work
    deps: Dependencies
    origin: Origin
    actor: Actor
    group: Group | None = None
    """Known for a command in a group, and for a button there that names no table."""

    @property
    def in_group(self) -> bool:
        return self.origin.in_group

    @property
    def venue(self) -> GroupVenue | None:
        return GroupVenue(self.group.id, self.origin.topic) if self.group else None

    @property
    def chat(self) -> int:
        return self.actor.group or self.actor.id

    @property
    def own_words(self) -> Words:
        """For what only the sender sees."""
        sender = self.actor.sender
        return words_in(sender.language, sender.outline_suits) if sender else words_in(self.work.config.language)

    @property
    def words(self) -> Words:
        """For what the whole chat sees."""
        return words_in(self.group.language) if self.group else self.own_words

    def html(self, key: str, /, **arguments: str | int) -> str:
        return self.words.html(key, at=self.deps.bot.suffix(self.in_group), **arguments)

    def toast(self, key: str, /, **arguments: str | int) -> Answer:
        """Answers a tap. A command's answer is the change on the screen."""
        return Answer(Toast(self.own_words.plain(key, at=self.deps.bot.suffix(self.in_group), **arguments)))

    def say(
        self, key: str, keyboard: Keyboard = (), about: TableView | None = None, /, **arguments: str | int
    ) -> Answer:
        """A toast for a tap, and a message for a command."""
        if self.origin.tap:
            return self.toast(key, **arguments)
        return self.reply(Content(self.html(key, **arguments), keyboard), *([about] if about else []))

    def reply(self, content: Content, *about: TableView) -> Answer:
        """`about` are the tables whose players it may name."""
        reply = Reply(content.html, content.keyboard, self.origin.topic, about=_users(about))
        return Answer(replies=((self.chat, reply),))

    def edit(self, content: Content, *about: TableView) -> Answer:
        """Rewrite the message whose button was pressed."""
        reply = Reply(content.html, content.keyboard, replaces=self.origin.message, about=_users(about))
        return Answer(replies=((self.origin.chat, reply),) if self.origin.chat and self.origin.message else ())

    def report(self, report: Report) -> Answer:
        return Answer(replies=((self.chat, replace(report, language=self.words.language, topic=self.origin.topic)),))


def _users(tables: tuple[TableView, ...]) -> tuple[int, ...]:
    return tuple(seat.user for table in tables for seat in table.seats if seat.user)
