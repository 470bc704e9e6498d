"""A spell in which some chats suffer a trouble each, all at once, while bystanders' tables must keep their pace.

Nothing else goes wrong meanwhile, so a bystander who is kept waiting is waiting for a troubled chat. For the same
reason each kind of bad behaviour is staged here once, where no fault can cut it short or excuse its outcome.
"""

import asyncio
import math
import time
from collections import Counter
from collections.abc import AsyncIterator

from bot.chat.api import TIMEOUT
from bot.chat.outbound.outcomes import SET_ASIDE_AFTER
from bot.chat.outbound.state import MOST_COPIES
from bot.tools.sandbox import Chat, Group, Message, Tap, User
from bot.tools.sandbox.errors import bad_request
from tests.soak.fleet import Fleet
from tests.soak.happenings import Happening, cancel_by_admin, cancel_by_vote, erase, kick, leave, open_my_cards
from tests.soak.misbehaviour import dodge_the_clock, latecomer_waits, leave_under_a_vote, ring_a_friend
from tests.soak.party import Cast, Guest, Party
from tests.soak.witness import Witness
from tests.support.crowd import Crowd
from tests.support.screens import labelled, newest
from tests.support.waiting import within

_SECONDS = 10
_LONGEST_WAIT = 20.0
"""For a bystander: far more than a loaded machine costs, and less than a call that hangs."""
_TRIES_TO_DODGE = 3
_AMPLE = 30.0
_LONGEST_HOLD = 8
_LATE_BY = 8.0
"""Time for the game to end, so that no move draws the hand again."""
_RECHECKED_WITHIN = 15.0
_UNHURRIED = 0.8
"""The longest pause before a tap, for a game that is to outlast the spell."""


class Spell:
    def __init__(self, crowd: Crowd, witness: Witness, fleet: Fleet, *, long: bool) -> None:
        """A `long` one waits until the bot has given up on calls that hang or keep failing."""
        self.parties: list[Party] = []
        self._crowd, self._witness, self._fleet, self._long = crowd, witness, fleet, long
        self._sandbox, self._faults = crowd.sandbox, crowd.sandbox.faults
        self._over = False

    async def run(self) -> None:
        troubles = [
            *(self.crowd_of_onlookers, self.slow_lookups, self.hanging_lookups, self.flood_of_counts),
            *(self.repeated_my_cards, self.hanging_sends, self.failing_hand, self.failing_reply, self.held_call),
            *(self.unconfirmed_sends, self.unusual_errors, self.direct_messages, self.failing_polls, self.clock_jumps),
            *(self.erasure, self.dodged_vote, self.rings, self.spoilt_endings, *[self.late_edit] * self._long),
        ]
        self._witness.staged.update(trouble.__name__.replace("_", " ") for trouble in troubles)
        # The fleet's short time-out would fail deliveries on a loaded machine, and that stops every clock.
        webhook = self._sandbox.webhook
        usual_timeout, webhook.timeout = webhook.timeout, _AMPLE
        casts = Cast(size=3), Cast(), Cast(kind=None, computer=True), Cast()
        stalled, *bystanders = await asyncio.gather(*map(self._game, casts))
        first_tap = len(self._crowd.taps)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._dodge(stalled))
            for party in bystanders:  # Where someone looks away, only a clock moves the game on.
                tasks.create_task(self._stand_by(party, looking_away=party is bystanders[0]))
            await asyncio.wait([tasks.create_task(trouble()) for trouble in troubles])
            self._over = True
        users = {guest.user.id for party in bystanders for guest in party.people}
        await asyncio.gather(*(self._time(tap) for tap in self._crowd.taps[first_tap:] if tap.user_id in users))
        self._faults.clear()  # Only now, so that the end of a trouble releases nobody who was waiting for it.
        self._faults.retry_after, self._sandbox.flood.hold, webhook.timeout = 1, 0, usual_timeout
        for party in self.parties:
            for guest in party.people:
                guest.longest_pause = Guest.longest_pause
                guest.come_back()

    async def _dodge(self, party: Party) -> None:
        """In another game if need be, since one may end before the dodger has had a turn."""

        def dodged() -> bool:
            return self._witness.staged["leaving and coming back"] > 0

        for _ in range(_TRIES_TO_DODGE):
            await dodge_the_clock(party, party.people[0], lambda: self._over and dodged())
            if dodged():
                return
            party = await self._game(Cast(size=3))

    async def _stand_by(self, party: Party, *, looking_away: bool) -> None:
        """Play game after game, and note how long each move takes to show."""
        other = party.people[-1]

        def shown() -> list[str]:
            return [hand.text for guest in party.people if (hand := guest.hand_at.get(party.table))]

        async def move() -> None:
            before, began = shown(), time.monotonic()
            await within(lambda: shown() != before or party.over, _LONGEST_WAIT)
            self._note_wait("moves", time.monotonic() - began, f"table {party.table} stood still")

        while not self._over:
            other.absent = looking_away
            while not (self._over or party.over):
                await move()
            if not self._over:
                other.come_back()
                await party.deal()

    async def _time(self, tap: Tap) -> None:
        await within(lambda: tap.answer, tap.at + _LONGEST_WAIT - time.time())
        self._note_wait("taps", tap.latency or time.time() - tap.at, f"a tap in chat {tap.chat_id} went unanswered")

    def _note_wait(self, kind: str, seconds: float, what: str) -> None:
        self._witness.waits[kind].append(seconds)
        if seconds >= _LONGEST_WAIT:
            self._witness.delays.append(f"{what} for {seconds:.0f} s")

    async def crowd_of_onlookers(self) -> None:
        party = await self._game(longest_pause=_UNHURRIED)
        board = await self._find(party.place, "My cards")
        button = board.button("My cards")
        async for _ in _every(2):
            for _ in range(50):
                self._crowd.press(self._onlooker(party), board, button)

    async def slow_lookups(self) -> None:
        party, lobby = await self._lobby()
        self._faults.slow(0.1, method="getChatMember", chat=party.place)
        await self._press_rules(party, lobby, people=6)

    async def hanging_lookups(self) -> None:
        party, lobby = await self._lobby()
        self._faults.next("stall", math.inf, method="getChatMember", chat=party.place)
        await self._press_rules(party, lobby, people=1)

    async def flood_of_counts(self) -> None:
        party = await self._game()
        async for _ in _every(2):
            for command in ("duraks", "stats") * 10:
                self._onlooker(party).send(party.place, self._crowd.command(command))

    async def repeated_my_cards(self) -> None:
        party = await self._game(Cast(size=4), _UNHURRIED)
        board = await self._find(party.place, "My cards")
        hands = [guest.hand_at[party.table] for guest in party.people]
        async for _ in _every(2):
            await asyncio.gather(*(open_my_cards(party, guest, board) for guest in party.people))
        served = await within(lambda: party.over or all(hand.deleted for hand in hands), _AMPLE)
        self._require(served, "My cards never brought up someone's hand")

    async def hanging_sends(self) -> None:
        party = await self._game()
        self._faults.next("stall", math.inf, chat=party.place)
        for _ in range(120):  # More than the usual size of a connection pool.
            newcomer = self._sandbox.add_user("Newcomer")
            self._faults.next("stall", chat=newcomer.chat)
            newcomer.start()

    async def failing_hand(self) -> None:
        party = await self._game()
        self._faults.next("5xx", math.inf, message=party.people[0].hand_at[party.table])
        if self._long:
            await self._must_log(f"A message of table {party.table} keeps failing")
            self._require(await within(lambda: party.over, _AMPLE), f"table {party.table} waited for a failing hand")

    async def failing_reply(self) -> None:
        user = self._sandbox.add_user("Reader")
        user.send(user.chat, "/privacy")
        privacy = await self._find(user.chat, "Erase my data")
        self._faults.next("5xx", math.inf, message=privacy)
        user.press(privacy, "Erase my data")
        await self._ask_for_help(user, "was held up by one that keeps failing")
        if self._long:
            await self._must_log(f"A reply to chat {user.id} was given up")

    async def held_call(self) -> None:
        user = self._sandbox.add_user("Reader")
        self._faults.retry_after = self._sandbox.flood.hold = _LONGEST_HOLD
        self._faults.next("429", chat=user.chat)
        await asyncio.gather(self._ask_for_help(user, "was held, and never came"), asyncio.sleep(_SECONDS))
        self._require(self._sandbox.sent[user.id] <= 1, "a send that was held was made again")

    async def unconfirmed_sends(self) -> None:
        party = await self._game()
        self._faults.next("lose", math.inf, method="sendMessage", chat=party.place)
        party.say(party.people[0], "help")
        await asyncio.sleep(_SECONDS)
        copies = Counter(message.text for message in party.place.messages if message.from_bot)
        self._require(max(copies.values()) <= MOST_COPIES, "a send that is never confirmed was made again and again")

    async def late_edit(self) -> None:
        party = await self._game()
        self._faults.late_by = _LATE_BY
        self._faults.next("late", message=party.people[0].hand_at[party.table])
        await asyncio.sleep(TIMEOUT + _RECHECKED_WITHIN)

    async def unusual_errors(self) -> None:
        party = await self._game(Cast(size=3), _UNHURRIED)
        wordings = ("message not found", "there is no caption in the message to edit", "SOMETHING_NEW")
        for guest, wording in zip(party.people, wordings, strict=True):
            # Not any call about the hand: a reminder replaces it, and a refused deletion rightly leaves it there.
            self._faults.next(bad_request(wording), method="editMessageText", chat=guest.user.chat)

    async def direct_messages(self) -> None:
        user = self._sandbox.add_user("Subscriber")
        chat = self._sandbox.add_group("Channel", [user], kind="direct")
        async for _ in _every(2):
            user.send(chat, self._crowd.command(self._crowd.random.choice(("new", "help"))))
        self._witness.read_calls()
        self._require(chat.id not in self._witness.called, "the bot wrote to a channel's direct messages")

    async def failing_polls(self) -> None:
        """More often than a turn runs out, but never two in a row, which would be an outage."""
        calls, due = self._sandbox.counts, 0
        async for _ in _every(1):
            if calls["getUpdates"] >= due:
                self._faults.next("502", method="getUpdates")
                due = calls["getUpdates"] + 3  # The poll under way, the one that fails, and one that succeeds.

    async def clock_jumps(self) -> None:
        self._fleet.set_wall_clock(ahead=True)
        await asyncio.sleep(1)
        self._fleet.set_wall_clock(ahead=False)

    async def erasure(self) -> None:
        party = await self._game()
        if self._long:  # A finished game, and one in play.
            await party.see_it_out()
            await party.deal()
        await erase(party, party.people[0])
        await self._fleet.require_erased()

    async def dodged_vote(self) -> None:
        party = await self._game(Cast(size=3), _UNHURRIED)
        if await leave_under_a_vote(party, target := party.people[0]):
            self._witness.voted_out.add(target.id)

    async def rings(self) -> None:
        async def ring(*, declined: bool) -> None:
            party = await self._game(Cast(kind=None), _UNHURRIED)
            await ring_a_friend(party, party.people[0], declined=declined)

        await asyncio.gather(ring(declined=False), ring(declined=True))

    async def spoilt_endings(self) -> None:
        """Nobody opens the next lobby, so only the game's end can call the latecomer."""

        async def end(how: Happening, size: int = 2, votes: int = 0) -> None:
            party = await self._game(Cast(size), _UNHURRIED)
            await latecomer_waits(party)
            for guest in party.people[:votes]:
                party.say(guest, "cancel")
            if votes:
                await within(lambda: f"game: {votes} of" in party.people[0].hand_at[party.table].text, _AMPLE)
            await how(party, party.people[-1])

        # Two votes of four become a majority when a third player goes.
        by_a_vote_left_behind = (end(how, size=4, votes=2) for how in (kick, leave, erase))
        await asyncio.gather(end(leave), end(cancel_by_vote), end(cancel_by_admin), *by_a_vote_left_behind)

    def _party(self, cast: Cast | None = None) -> Party:
        self.parties.append(Party(self._crowd, self._witness, cast or Cast()))
        return self.parties[-1]

    async def _game(self, cast: Cast | None = None, longest_pause: float = Guest.longest_pause) -> Party:
        party = self._party(cast)
        party.patience = _AMPLE
        for guest in party.people:
            guest.longest_pause = longest_pause
        if not await party.deal():
            raise TimeoutError(f"No game could be started in chat {party.place.id}.")
        await within(lambda: all(party.table in guest.hand_at for guest in party.people), _AMPLE)
        return party

    def _onlooker(self, party: Party) -> User:
        assert isinstance(party.place, Group)
        user = self._sandbox.add_user("Onlooker")
        party.place.statuses[user.id] = "member"
        return user

    async def _lobby(self) -> tuple[Party, Message]:
        party = self._party()
        party.say(party.people[0], "new")
        return party, await self._find(party.place, "Rules")

    async def _press_rules(self, party: Party, lobby: Message, people: int) -> None:
        button = lobby.button("Rules")
        async for _ in _every(2):
            for user in [self._onlooker(party) for _ in range(people)] * 5:
                self._crowd.press(user, lobby, button)

    async def _find(self, chat: Chat, label: str) -> Message:
        if message := await within(lambda: newest(chat, lambda message: labelled(message, label)), 4 * _AMPLE):
            return message
        raise TimeoutError(f"{label!r} was never offered in chat {chat.id}.")

    async def _ask_for_help(self, user: User, failure: str) -> None:
        sent, before = self._sandbox.sent, self._sandbox.sent[user.id]
        user.send(user.chat, "/help")
        self._require(await within(lambda: sent[user.id] > before, _AMPLE), f"a reply {failure}")

    async def _must_log(self, news: str) -> None:
        logged = await within(lambda: news in self._fleet.logs, SET_ASIDE_AFTER + _AMPLE, every=1)
        self._require(logged, f"the log never said {news!r}")

    def _require(self, kept: object, breach: str) -> None:
        if not kept:
            self._witness.breaches.append(breach)


async def _every(seconds: int) -> AsyncIterator[None]:
    for _ in range(_SECONDS // seconds):
        yield
        await asyncio.sleep(seconds)
