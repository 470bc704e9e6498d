"""The sandbox as tests, benchmarks and the demo hold it."""

import time
from collections.abc import Callable, Sequence
from typing import Self

from bot.tools.sandbox.api.server import Server
from bot.tools.sandbox.errors import ApiError
from bot.tools.sandbox.groups import Group, Kind
from bot.tools.sandbox.people import FriendsChat, User
from bot.tools.sandbox.state import TelegramState


class Sandbox(TelegramState):
    """Telegram's state with a server in front of it, listening while the context is open."""

    def __init__(
        self,
        *,
        now: Callable[[], float] = time.time,
        username: str = "durak_sandbox_bot",
        port: int = 0,
        history: int = 1000,
        log_calls: bool = False,
    ) -> None:
        super().__init__(now, username, history)
        self.url = ""
        self._port = port
        self._server = Server(self, log_calls=log_calls)
        self.calls, self.counts, self.statuses = self._server.calls, self._server.counts, self._server.statuses
        self.received = self._server.received

    async def __aenter__(self) -> Self:
        self.url = await self._server.start(self._port)
        return self

    async def __aexit__(self, *exc_info: object) -> None:
        await self._server.stop()
        await self.webhook.close()

    def add_user(self, name: str, *, language: str | None = "en", username: str | None = None) -> User:
        return User(self, name, language, username)

    def add_group(
        self,
        title: str,
        members: Sequence[User],
        admins: Sequence[User] = (),
        kind: Kind = "supergroup",
        *,
        with_bot: bool = True,
    ) -> Group:
        """The first admin, or else the first member, owns the group. No update is sent."""
        group = Group(self, title, members, admins, kind)
        if not with_bot:
            group.bot_status = "left"
        return group

    def add_friends_chat(self, one: User, other: User) -> FriendsChat:
        return FriendsChat(self, (one, other))

    def revoke_token(self) -> None:
        self.token_revoked = True
        self.updates.interrupt(ApiError(401, "Unauthorized"))
