"""What one game of a championship is worth to each of its players."""

from collections.abc import Collection

from engine.view import View

POINT = 60
"""Points are kept in sixtieths, in which every share comes out whole."""
MOST = 10 * POINT


def points(game: View, stand_ins: Collection[int]) -> tuple[int, ...]:
    """By seat, evenly from `MOST` for the first out to 0 for the durak. A seat that a stand-in finished gets 0.

    Those whom a draw or a cancelled game leaves level share their places. With partners, each side has one place.
    """
    seats = range(len(game.counts))
    places = _places(game)

    def share(seat: int) -> int:
        below, level = sum(other > places[seat] for other in places), places.count(places[seat]) - 1
        if game.rules.teams:
            return MOST if below else MOST // 2 if level == len(seats) - 1 else 0
        return MOST * (2 * below + level) // (2 * (len(seats) - 1))

    return tuple(0 if seat in stand_ins else share(seat) for seat in seats)


def _places(game: View) -> list[int]:
    """By seat. Only their order means anything."""
    players, losers = len(game.counts), game.result.losers if game.result else ()
    out = () if game.rules.teams else game.out
    if game.result and not losers and game.last_bout and len(out) == players:
        out = out[: -len(game.last_bout.out)]
    return [players + 1 if seat in losers else out.index(seat) if seat in out else players for seat in range(players)]
