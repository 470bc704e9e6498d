"""What the sender learns from Telegram's replies, written where the tables will see it."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.handlers.call import NOTE
from bot.host import happenings
from bot.host.hosting import Host
from bot.screens.content import Note
from bot.storage.store import Store
from bot.storage.transaction import Transaction


@dataclass(frozen=True)
class Reports:
    store: Store
    host: Callable[[Transaction], Host]
    peek_fact: str

    async def unreachable(self, user: int) -> None:
        await self.store.write(lambda tx: happenings.lose_person(self.host(tx), user))

    async def migrated(self, old: int, new: int, undelivered: Note | None = None) -> None:
        async def follow(tx: Transaction) -> None:
            await happenings.migrate(self.host(tx), old, new)
            if undelivered and not undelivered.replaces:
                await tx.add_note(new, NOTE.dump(undelivered))

        await self.store.write(follow)

    async def ephemeral_works(self, works: bool) -> None:
        await self.store.write(lambda tx: tx.learn(self.peek_fact, works, self.host(tx).now))

    async def unreadable(self, table_id: str) -> None:
        """Reading it in a transaction sets it aside."""
        await self.store.write(lambda tx: tx.table(table_id))

    async def in_doubt(self, table_id: str) -> None:
        """A call of ours may have landed after the chat's next sender drew something newer."""

        async def redraw(tx: Transaction) -> None:
            if (table := await tx.table(table_id)) and table.live:
                table.redraws += 1
                await self.host(tx).save(table)

        await self.store.write(redraw)
