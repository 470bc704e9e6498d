"""The promises that players who behave badly try to break: clocks, votes and calls. A check yields its breaches."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from bot.tools.sandbox import Tap
from engine.moves import Action
from tests.soak.books import Save
from tests.soak.stored import StoredTable
from tests.soak.witness import Trail, Witness

_LATE_BY = 15.0
"""For the hand's delivery, a loaded machine, and a game clock that is saved only once a second."""
_IN_TRANSIT = 15.0
"""While Telegram has updates to deliver to a webhook, the bot waits this long for a tap that may be among them."""
_NO_CLOCK = 60.0
"""A game that is not due for this long has no clock running: it is against computers, or everyone is away."""
_MOST_UNANSWERED = 3


@dataclass
class FairPlay:
    witness: Witness
    taps: list[Tap]
    tables: dict[str, StoredTable]
    set_aside: set[str]
    saves: dict[str, list[Save]]
    turn_seconds: float
    by_webhook: bool
    found: Counter[str]

    def turns(self) -> Iterator[str]:
        """On the game clock. Time in which a hand may have been kept from its player does not count."""
        for id_, saves in self.saves.items():
            chats, taken, longest = [chat for chat in self.tables[id_].chats if chat > 0], 0.0, 0.0
            for before, after in pairwise(saves):
                excused = before.due_in > _NO_CLOCK or self.witness.was_held_up(chats, before.at, after.at)
                taken = 0.0 if excused else taken + after.clock - before.clock
                longest = max(longest, taken)
                if after.moves != before.moves:
                    self.found["turns held up or with no clock" if excused else "turns"] += 1
                    taken = 0.0
            self.found["longest in ms"] = max(self.found["longest in ms"], round(1000 * longest))
            if longest > self.turn_seconds + _LATE_BY + _IN_TRANSIT * self.by_webhook:
                yield f"a turn of {self.turn_seconds} s at table {id_} took {longest:.1f} s"
        if not self.found["turns"] or not self.witness.staged["leaving and coming back"]:
            yield "no turn was timed, or nobody tried to dodge the clock"

    def votes(self) -> Iterator[str]:
        told = {message.chat.id for message in self.witness.trails if "You were removed" in message.text}
        for user in self.witness.voted_out:
            self.found["votes against someone who left"] += 1
            if user not in told:
                yield f"{user} escaped a vote by leaving"
        if not self.found:
            yield "nobody left under a vote"

    def calls(self) -> Iterator[str]:
        """Sitting down at a venue answers all its calls so far. A run is shorter than a day."""
        for (user, venue), trails in self._private_trails().items():
            taps = [tap for tap in self._seating_taps[venue] if tap.user_id == user]
            answers = [trail.seated_at for trail in trails if trail.seated_at]
            answers += [tap.at for tap in taps if tap.data.startswith(("join ", "again ", "anew "))]
            declined = {_table(tap) for tap in taps if _says(tap, "Another time") or _says(tap, "You left")}
            # A twin, or a lobby that is posted afresh, is the same call.
            rung_at = {trail.table: trail.rung_at for trail in reversed(trails) if trail.table and trail.rung_at}
            last_call, unanswered, unwelcome = 0.0, 0, set[int]()
            for lobby, at in sorted(rung_at.items(), key=lambda call: call[1]):
                answered_at = max((answer for answer in answers if answer < at), default=0.0)
                if answered_at > last_call:
                    unanswered, unwelcome = 0, set()
                callers = self._callers(venue, user, max(last_call, answered_at), at)
                last_call, unanswered = at, unanswered + 1
                self.found["calls"] += 1
                self.found["most unanswered"] = max(self.found["most unanswered"], unanswered)
                if unanswered > _MOST_UNANSWERED:
                    yield f"{user} got unanswered call number {unanswered}, to table {lobby}"
                if callers and callers <= unwelcome:
                    yield f"{user} declined a call from {min(callers)}, who called again to table {lobby}"
                if not callers and self._has_just_resigned(user, trails, at):
                    yield f"{user} resigned, and the game's end called them to table {lobby}"
                if lobby in declined and len(callers) == 1:
                    self.found["declined"] += 1
                    unwelcome |= callers
        if not self.found["declined"] or self.found["most unanswered"] < _MOST_UNANSWERED:
            yield "no call was declined, or nobody was called as often as is allowed"

    def waiting_lists(self) -> Iterator[str]:
        trails, witness = self._private_trails(), self.witness
        playing = {each.venue for each in self.tables.values() if each.stage == "playing" and not self._lost(each)}
        for tap in self.taps:
            if not tap.data.startswith("join ") or not _says(tap, "You are down for the next game"):
                continue
            user, game = tap.user_id, self.tables[_table(tap)]
            if game.venue in playing or user in witness.erased or witness.shut[user] or witness.shut[tap.chat_id]:
                self.found["still waiting, or out of reach"] += 1
            elif any(max(each.called_at or 0, each.seated_at or 0) > tap.at for each in trails[user, game.venue]):
                self.found[f"called after a game that was {'set aside' if self._lost(game) else game.stage}"] += 1
            else:
                yield f"{user} waited for the game at table {game.id}, which is {game.stage}, and was never called"
        if not self.found:
            yield "nobody waited for the next game"

    def _lost(self, table: StoredTable) -> bool:
        return table.id in self.set_aside

    def _private_trails(self) -> defaultdict[tuple[int, str], list[Trail]]:
        """By person and venue, oldest first."""
        trails = defaultdict(list)
        for message, trail in self.witness.trails.items():
            if message.chat.id > 0 and (table := self.tables.get(trail.table or "")):
                trails[message.chat.id, table.venue].append(trail)
        return trails

    @cached_property
    def _seating_taps(self) -> defaultdict[str, list[Tap]]:
        """By venue."""
        taps = defaultdict(list)
        for tap in self.taps:
            if tap.data.startswith(("join ", "again ", "anew ", "leave ", "nottoday ")) and (
                table := self.tables.get(_table(tap))
            ):
                taps[table.venue].append(tap)
        return taps

    def _callers(self, venue: str, user: int, since: float, until: float) -> set[int]:
        """Those whose Play again may have made a call."""
        taps = (
            tap
            for tap in self._seating_taps[venue]
            if tap.data.startswith(("again ", "anew ")) and since < tap.at < until
        )
        return {tap.user_id for tap in taps} - {user}

    def _has_just_resigned(self, user: int, trails: list[Trail], before: float) -> bool:
        """In a group, since following a private table's link can make a call too."""
        games = [self.tables[trail.table or ""] for trail in trails if trail.seated_at and trail.seated_at < before]
        last = max((game for game in games if game.dealt), key=lambda game: game.dealt_at, default=None)
        if last is None or last.group is None:
            return False
        return any(move.action is Action.RESIGN and last.seats[move.seat].user == user for move in last.record.moves)


def _table(tap: Tap) -> str:
    return tap.data.split()[1]


def _says(tap: Tap, toast: str) -> bool:
    return tap.answer is not None and tap.answer.text.startswith(toast)
