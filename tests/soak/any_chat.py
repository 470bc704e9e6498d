"""Friends who play in a chat that the bot is not in, by typing its name."""

import asyncio
import contextlib
from functools import partial

from bot.tools.sandbox import Chat, Message
from tests.soak.party import A_MOMENT, Cast, Party
from tests.soak.witness import Witness
from tests.support.crowd import Crowd
from tests.support.screens import PLAY_AGAIN, labelled
from tests.support.waiting import within

_RULES = ("24", "perevodnoy 24", "classic 24 cards please")
_OPENS_A_LOBBY = ("Join", PLAY_AGAIN, "New table")


class AnyChatParty(Party):
    def __init__(self, crowd: Crowd, witness: Witness, size: int) -> None:
        super().__init__(crowd, witness, Cast(size, kind=None))
        users, sandbox = [guest.user for guest in self.people], crowd.sandbox
        self._chat: Chat = (
            sandbox.add_friends_chat(*users) if size == 2 else sandbox.add_group("No bots", users, with_bot=False)
        )
        self._message: Message | None = None

    async def deal(self) -> bool:
        while self.people and not self._opener():
            await self._offer()
        if (dealt := bool(self.people) and await super().deal()) and self._message:
            self.witness.staged["game in any chat"] += 1
            if len(self.played) == 3:
                self.witness.staged["delete inline message"] += 1
                self.people[0].user.delete(self._message)
        return dealt

    async def _offer(self) -> None:
        host = self.people[0].user
        with contextlib.suppress(TimeoutError):
            answer = await host.type_inline(self._chat, self.random.choice(_RULES)).answered(A_MOMENT)
            self._message = host.send_inline(self._chat, answer.results[0])
            self.witness.hosts.add(host.id)

    def _opener(self) -> Message | None:
        message = self._message
        fit = message and not message.deleted and any(labelled(message, label) for label in _OPENS_A_LOBBY)
        return message if fit else None

    def _lobby(self) -> Message | None:
        return self._message

    async def _sit_down(self, lobby: Message) -> None:
        """All at once, so that their first presses race."""
        button = next(filter(None, (labelled(lobby, label) for label in _OPENS_A_LOBBY)), None)
        await asyncio.gather(*(self.tap(guest, lobby, button) for guest in self.people))
        if len(self.people) == 1 and "🤖" not in lobby.text:
            for label in ("Add computer", "+ Easy"):
                await self.tap(self.people[0], lobby, await within(partial(labelled, lobby, label), A_MOMENT))
        if await within(lambda: self._new_game() or labelled(lobby, "Deal"), A_MOMENT) and not self._new_game():
            await self.tap(self.people[0], lobby, labelled(lobby, "Deal"))
            await within(self._new_game, A_MOMENT)
