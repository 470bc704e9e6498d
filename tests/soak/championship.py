"""Friends who hold a championship."""

from tests.soak.happenings import walk_off
from tests.soak.party import A_MOMENT, GROUP_KINDS, Cast, Guest, Party
from tests.soak.witness import Witness, ends_a_championship
from tests.support.crowd import Crowd
from tests.support.screens import labelled, newest
from tests.support.waiting import within

_WITH_PARTNERS = 0.3


class CupParty(Party):
    """At two tables and then in a final, or as a match. A short run has time for one round, and nobody walks off."""

    def __init__(self, crowd: Crowd, witness: Witness, *, short: bool) -> None:
        self._short, self._is_match = short, not short and crowd.random.random() < _WITH_PARTNERS
        size = 4 if self._is_match else crowd.random.choice((5, 6))
        super().__init__(crowd, witness, Cast(size, crowd.random.choice((*GROUP_KINDS, None))))

    def rules(self) -> list[str]:
        return ["24,", "2v2," if self._is_match else "tables of 3,", "1 round" if self._short else "2 rounds"]

    async def play(self) -> None:
        if not await self.deal():
            return
        self.witness.staged["championship"] += 1
        if not self._short:
            await walk_off(self, self.random.choice(self.people))
        while not await within(self._has_ended, A_MOMENT):
            for guest in self.people:
                await self._answer_a_call(guest)

    def _has_ended(self) -> bool:
        return any(newest(guest.user.chat, ends_a_championship) for guest in self.people)

    async def _answer_a_call(self, guest: Guest) -> None:
        if call := newest(guest.user.chat, lambda each: each.text.startswith("🔔") and labelled(each, "Join")):
            self.witness.staged["call between rounds"] += 1
            await self.tap(guest, call, labelled(call, "Join"))
