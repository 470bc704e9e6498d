"""From Telegram's update to a call of the right handler, and from a refusal to its words."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from telegram import Chat, ChatMemberUpdated, Message, Update, User
from telegram.constants import ChatID

from bot.handlers import events
from bot.handlers.call import NOTE, Call, Origin, Services, Standing
from bot.handlers.command import Command
from bot.handlers.press import Press
from bot.handlers.routes import BUTTONS, COMMANDS, PRIVATE_ONLY
from bot.host import happenings
from bot.host.hosting import Host
from bot.screens.content import Button, Note
from bot.screens.words import language_for, words_in
from bot.storage.transaction import Transaction
from bot.tables import play
from bot.tables.people import NAME_LENGTH, TITLE_LENGTH, Person, tidy
from bot.tables.refusal import Refusal
from engine.moves import IllegalMove

_CHATS_SERVED = (Chat.PRIVATE, Chat.GROUP, Chat.SUPERGROUP)
_PLACEHOLDERS = (ChatID.ANONYMOUS_ADMIN, ChatID.FAKE_CHANNEL, ChatID.SERVICE_CHAT)


class Talk:
    """A private message that is no command. It gets no reaction, but it pushes hands up the screen."""


@dataclass(frozen=True, repr=False)
class Incoming:
    origin: Origin
    user: User | None
    what: Press | Command | Talk | Message | ChatMemberUpdated | Refusal

    @property
    def chat(self) -> int:
        """Whose updates this one keeps its order among."""
        return self.origin.chat or (self.user.id if self.user else 0)

    @staticmethod
    def of(update: Update, username: str) -> "Incoming | None":
        """None for an update that gets no reaction and changes nothing."""
        if query := update.callback_query:
            origin = _origin(query.message if isinstance(query.message, Message) else None)
            if query.message and (chat := query.message.chat):  # A deleted message tells no more than this.
                origin = replace(origin, chat=chat.id, title=_title(chat), message=query.message.message_id)
            return Incoming(replace(origin, query=query.id), _person(query.from_user), Press.parse(query.data or ""))
        if (change := update.my_chat_member) and change.chat.type in _CHATS_SERVED:
            origin = Origin(change.chat.id, _title(change.chat))
            return Incoming(origin, _person(change.from_user), change)
        message = update.message
        if message is None or message.chat.type not in _CHATS_SERVED or message.is_automatic_forward:
            return None
        user = None if message.sender_chat else _person(message.from_user)
        if events.is_news(message):
            return Incoming(_origin(message), user, message)
        if user is None and not message.sender_chat:
            return None
        command = Command.parse(message, username)
        if message.chat.type == Chat.PRIVATE:
            return Incoming(_origin(message), user, command or Talk())
        return Incoming(_origin(message), user, command) if command and command.name in COMMANDS else None

    async def handle(self, host: Host, services: Services, standings: Mapping[tuple[int, int], Standing]) -> Call:
        """Raises `AskTelegram` if it needs a standing that is not given."""
        call = Call(host, services, standings, self.origin, await self._sender(host, services))
        try:
            await self._route(call)
        except Refusal as refusal:
            await call.tell(refusal.key, **refusal.details)
        except IllegalMove as illegal:
            card, target, *_ = *map(call.own_words.card, illegal.cards), "", ""
            call.toast(f"illegal-{illegal.reason.name.lower()}", card=card, target=target)
        return call

    async def _route(self, call: Call) -> None:
        match self.what:
            case Press(verb=None):
                raise Refusal("stale-button")
            case Press(verb=verb) as press if verb:
                await BUTTONS[verb](call, press)
            case Command() as command:
                await _command(call, command)
            case Talk():
                await call.host.bury(call.person.id, 1)
            case Refusal() as refusal:
                raise refusal
            case Message() as message:
                await events.service_message(call, message)
            case ChatMemberUpdated() as change:
                await events.membership(call, change)

    async def _sender(self, host: Host, services: Services) -> Person | None:
        """The sender as Telegram describes them now. Someone new is stored only once they write in private."""
        if self.user is None:
            return None
        known = await host.tx.person(self.user.id)
        person = replace(known) if known else Person(self.user.id, "", services.language)
        person.name = tidy(self.user.full_name, NAME_LENGTH)
        if self.user.language_code and not person.language_chosen:
            person.language = language_for(self.user.language_code, services.language)
        wrote = not self.origin.in_group and isinstance(self.what, Command | Talk)
        person.reachable |= wrote
        if person != known and (known or wrote):
            await happenings.update_person(host, person)
        return person


async def tell_of_lost_table(tx: Transaction, chat: int) -> None:
    if reader := await (tx.person(chat) if chat > 0 else tx.group(chat)):
        await tx.add_note(chat, NOTE.dump(Note(words_in(reader.language).html("table-set-aside"))))


async def _command(call: Call, command: Command) -> None:
    if call.in_group:
        await call.place()
    else:
        await call.host.bury(call.person.id, play.BURIED)
    if command.name not in COMMANDS:
        raise Refusal("unknown-command")
    if call.in_group and command.name in PRIVATE_ONLY:
        link = Button(call.words.plain("button-open-private"), url=call.site.link(command.name))
        await call.tell("private-only", ((link,),))
    else:
        await COMMANDS[command.name](call, command)


def _person(user: User | None) -> User | None:
    return user if user and not user.is_bot and user.id not in _PLACEHOLDERS else None


def _title(chat: Chat) -> str:
    return tidy(chat.title or "", TITLE_LENGTH)


def _origin(message: Message | None) -> Origin:
    if message is None or message.chat is None:
        return Origin(None)
    # Reply threads outside forums have a thread id too, and the General topic has none.
    thread = message.message_thread_id if message.is_topic_message and message.chat.type != Chat.PRIVATE else None
    created = message.reply_to_message.forum_topic_created if message.reply_to_message else None
    return Origin(
        chat=message.chat.id,
        title=_title(message.chat),
        thread=thread or 0,
        topic=tidy(created.name, NAME_LENGTH) if created else "",
        anonymous_admin=message.sender_chat is not None and message.sender_chat.id == message.chat.id,
    )
