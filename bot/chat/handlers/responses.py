"""An outcome, drawn for the chat that asked: a toast for a tap, and a message for what was typed."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.chat.handlers.incoming import Incoming
from bot.chat.replies import Reply
from bot.chat.screens import menus, open_table
from bot.chat.screens.content import BotInfo, Button, Content, keys_for, under_its_name
from bot.chat.screens.review import review
from bot.i18n import Words, words_in
from bot.model import commands, outcomes
from bot.model.lobby.solo import SoloMenu
from bot.model.menus import period_name
from bot.model.offers import Offer
from bot.model.outcomes import Outcome, Report
from bot.model.phrase import Phrase, TableName
from bot.wording import phrases
from bot.wording.advice import hint_text
from bot.wording.rules import rules_line, rules_text
from bot.wording.text import paragraphs


class Toast(NamedTuple):
    """The answer to a tap, which only the one who tapped sees."""

    text: str = ""
    alert: bool = False
    url: str | None = None


class Response(NamedTuple):
    toast: Toast | None = None
    reply: Reply | Report | None = None
    """It is committed with the change."""
    later: Callable[[], Awaitable["Response"]] | None = None
    """Slow work for after the commit. Without a toast, the tap's answer waits for it."""


@dataclass(frozen=True, repr=False)
class Responder:
    incoming: Incoming
    bot: BotInfo
    own_words: Words
    """For what only the sender sees."""
    words: Words
    """For what the whole chat sees."""

    def respond(self, outcome: Outcome) -> Response:
        origin, command = self.incoming.origin, self.incoming.command
        match outcome:
            case outcomes.Accepted(text):
                return Response(self._toast(text))
            case outcomes.Refused() if self.incoming.maybe_not_for_us:
                return Response()
            case outcomes.Refused(text, instead):
                return Response(self._toast(text), None if origin.tap else self._sentence(text, None, instead))
            case outcomes.Notice(text, table, shown_by_the_table, in_short):
                wanted = self._in_place if origin.tap else not shown_by_the_table
                return Response(self._toast(in_short or text), self._sentence(text, table) if wanted else None)
            case outcomes.Question(text, answers, table, in_short):
                return Response(self._toast(in_short), self._sentence(text, table, answers))
            case outcomes.GoToPrivateChat(payload):
                link = Button(self.words.plain("button-join"), url=self.bot.link(payload))
                reply = self._reply(Content(self._html("start-me-first"), ((link,),)))
                return Response(Toast(url=link.url), None if origin.tap else reply)
            case outcomes.FixedText(name, about):
                return Response(reply=self._reply(self._fixed_text(name, about)))
            case SoloMenu():
                toast = self._toast(Phrase("toast-solo-chosen"))
                return Response(toast, self._reply(menus.welcome(outcome, self.words, self.bot)))
            case outcomes.RulesInBrief(options, may_change):
                line = rules_line(options, self.own_words, self.bot.timing)
                refusal = self.own_words.plain("not-your-rules")
                return Response(Toast(line) if may_change else Toast(f"{refusal}\n\n{line}", alert=True))
            case outcomes.RulesInFull():
                return Response(reply=self._reply(self._rules(outcome)))
            case outcomes.PersonSettings(person, stopped):
                saved = Toast(words_in(person.language).plain("toast-saved"))
                return Response(saved, self._reply(menus.my_settings(person, stopped)))
            case outcomes.GroupSettings(group, options, page):
                turned = isinstance(command, commands.GroupPage)
                toast = self._toast(Phrase("toast-page", page=page) if turned else Phrase("toast-saved"))
                return Response(toast, self._reply(menus.group_settings(group, options, page, self.bot)))
            case Report():
                replaces = origin.message if self._in_place else None
                report = replace(outcome, language=self.words.language, topic=origin.topic, replaces=replaces)
                is_a_count = outcome.kind in ("duraks", "friends")
                return Response(self._toast(period_name(outcome.period)) if is_a_count else None, report)
            case outcomes.Hinted(hint):
                return Response(Toast(hint_text(hint, self.own_words), alert=True))
            case outcomes.Reviewed(found):
                return Response(reply=Reply(review(found, self.words) if found else self._html("review-failed")))
            case outcomes.Later(work, meanwhile):

                async def later() -> Response:
                    return self.respond(await work())

                return Response(self._toast(meanwhile) if meanwhile else None, later=later)
        return Response()

    @property
    def _at(self) -> str:
        return self.bot.suffix(self.incoming.origin.in_group)

    @property
    def _in_place(self) -> bool:
        return self.incoming.origin.tap is not None and isinstance(self.incoming.command, commands.AnswersQuestion)

    def _html(self, key: str) -> str:
        return self.words.html(key, at=self._at)

    def _toast(self, text: Phrase) -> Toast | None:
        return Toast(phrases.plain(text, self.own_words, self._at)) if self.incoming.origin.tap else None

    def _reply(self, content: Content, about: Sequence[int] = ()) -> Reply:
        origin = self.incoming.origin
        replaces = origin.message if self._in_place else None
        return Reply(content.html, content.keyboard, origin.topic, replaces or None, about=tuple(about))

    def _sentence(self, text: Phrase, table: TableName | None, offers: Sequence[Offer] = ()) -> Reply:
        html = phrases.html(text, self.words, self._at)
        if table and (table.number or not self.incoming.origin.in_group):
            html = under_its_name(table, html, self.words)
        yes_or_no = any(isinstance(offer.command, commands.Stay) for offer in offers)
        keyboard = keys_for(offers, self.words, 2 if yes_or_no else 1)
        return self._reply(Content(html, keyboard), phrases.people_named(text, *(offer.label for offer in offers)))

    def _fixed_text(self, name: str, about: str) -> Content:
        words, bot = self.words, self.bot
        if name == "help":
            in_group = self.incoming.origin.in_group
            any_chat = words.html("help-any-chat", bot=bot.username) if bot.has_inline_mode and not in_group else ""
            return Content(paragraphs(self._html("help-group" if in_group else "help-private"), any_chat))
        if name == "private-only":
            return Content(self._html(name), ((Button(words.plain("button-open-private"), url=bot.link(about)),),))
        if name == "open-table" and bot.page_url:
            return Content(self._html("open-table-here"), open_table.from_private(about, words, bot))
        return menus.greeting(words, bot) if name == "greeting" else menus.welcome(SoloMenu(), words, bot)

    def _rules(self, rules: outcomes.RulesInFull) -> Content:
        (options, table, changes), in_group = rules, self.incoming.origin.in_group
        text = rules_text(options, self.words, self.bot.timing, solo=rules.solo, seal=rules.seal)
        if table and not changes and (table.name.number if in_group else not table.solo):
            text = under_its_name(table.name, text, self.words)
        return Content(text, menus.way_to_a_game(changes, self.words, self.bot, in_group=in_group))
