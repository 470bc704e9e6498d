"""What a seat is doing in a game, as everyone sees it."""

from enum import Enum, auto

from engine.view import View


class Role(Enum):
    ATTACKER = auto()
    DEFENDER = auto()
    WAITING = auto()
    OUT = auto()
    DURAK = auto()


def role_of(view: View, seat: int) -> Role:
    if view.result and seat in view.result.losers:
        return Role.DURAK
    if seat in view.out:
        return Role.OUT
    if view.result:
        return Role.WAITING
    return {view.attacker: Role.ATTACKER, view.defender: Role.DEFENDER}.get(seat, Role.WAITING)
