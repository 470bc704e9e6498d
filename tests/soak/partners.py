"""Friends who play with partners."""

from tests.soak.party import GROUP_KINDS, Cast, Party
from tests.soak.witness import Witness
from tests.support.crowd import Crowd


class PartnerParty(Party):
    """Two against two or three against three, perhaps with a computer. It breaks up once the sides are uneven."""

    def __init__(self, crowd: Crowd, witness: Witness, *, short: bool) -> None:
        self._size = size = crowd.random.choice((3, 4) if short else (3, 4, 4, 6))
        super().__init__(crowd, witness, Cast(size, crowd.random.choice((*GROUP_KINDS, None)), computer=size == 3))

    async def deal(self) -> bool:
        return len(self.people) == self._size and await super().deal()

    def rules(self) -> list[str]:
        return [*super().rules(), "3v3" if self._size == 6 else "2v2"]
