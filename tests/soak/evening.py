"""A whole group, which plays round after round at several tables."""

import asyncio

from tests.soak.happenings import walk_off
from tests.soak.party import GROUP_KINDS, PATIENCE, Cast, Guest, Party
from tests.soak.witness import Witness
from tests.support.crowd import Crowd
from tests.support.screens import PLAY_AGAIN, labelled, newest
from tests.support.waiting import within

_FEWEST, _MOST = 7, 11
"""With the latecomer they fit on one page of /duraks."""


class Evening(Party):
    def __init__(self, crowd: Crowd, witness: Witness, *, short: bool) -> None:
        size, kind = crowd.random.randint(_FEWEST, _MOST), crowd.random.choice(GROUP_KINDS)
        super().__init__(crowd, witness, Cast(size + 2, kind))
        self._short, self._latecomer = short, self.people.pop()
        self.people.pop()  # A member whom the bot could write to, and who never asks to play.

    async def play(self) -> None:
        self.witness.staged["evening"] += 1
        self._set("deck", "24" if self._short else "36")
        for number in range(2 if self._short else 4):
            if number:
                await asyncio.gather(*map(self._play_again, self.people))
            if not await self.deal():
                return
            if not number:
                await self._come_and_go()
            await self.see_it_out()
            while other := self._new_game():
                self.played.append(other)
                await self.see_it_out()

    async def _come_and_go(self) -> None:
        """The next round has a latecomer, a kept seat that stays empty, and new rules, which seat only four."""
        if board := await within(lambda: newest(self.place, lambda each: labelled(each, "Next game")), PATIENCE):
            eager, *curious = self.random.sample(self.people, 3)  # The first is playing, and must be refused.
            presses = [(self._latecomer, "Next game"), (eager, "Next game"), *((each, "My cards") for each in curious)]
            await asyncio.gather(*(self.tap(guest, board, labelled(board, label)) for guest, label in presses))
        else:
            self.witness.breaches.append(f"chat {self.place.id} never offered the next game")
        await walk_off(self, self.random.choice(self.people))
        self.people.append(self._latecomer)
        self._set("deck", "24", "throwers", "neighbours")

    def _set(self, *words: str) -> None:
        assert self.group
        self.group.owner.send(self.group, self.crowd.command("settings", *words))

    async def _play_again(self, guest: Guest) -> None:
        if hand := newest(guest.user.chat, lambda each: labelled(each, PLAY_AGAIN)):
            await self.tap(guest, hand, labelled(hand, PLAY_AGAIN))
