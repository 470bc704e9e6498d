"""The promises, each checked against what was seen and what was stored. A check yields its breaches."""

import math
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, permutations
from typing import Any

from bot.tools.sandbox import Chat, Group, Message, Sandbox, Tap
from engine.cards import cards_in, parse_cards, spell
from engine.game import Game
from engine.moves import Action
from engine.players.simple import lowest
from engine.record import BadRecord, Record
from engine.view import View
from tests.soak.books import Save
from tests.soak.fair_play import FairPlay
from tests.soak.hands import Hands
from tests.soak.replay import Act, acts_in, details, ever_face_up, face_up, positions_shown
from tests.soak.stored import Bot, Look, StoredTable
from tests.soak.witness import PageMove, Sight, Trail, Witness, cards_named
from tests.support.screens import CARD, is_move, makes_a_move

_RECORDED_WITHIN = 5.0
"""A message sent this long before a crash should have had its id stored."""
_DRAWN_WITHIN = 60.0
_COUNT_LINE = re.compile(r": (\d+) of (\d+) · \d+%(?: · 🎖\d+)?$", re.MULTILINE)
_LOGGED_CARD = re.compile(rf"{CARD.pattern}|(?<![\w.-])(?:10|[2-9JQKA])[shdc]\b")


@dataclass
class Audit:
    sandbox: Sandbox
    witness: Witness
    hands: Hands
    bot: Bot
    taps: list[Tap]
    tables: dict[str, StoredTable]
    rewritten: list[StoredTable]
    saves: dict[str, list[Save]]
    last_open_at: dict[str, float]
    set_aside: set[str]
    records: dict[str, Any]
    results: set[tuple[str, int, int, bool]]
    pairs: dict[tuple[int, int], tuple[int, int]]
    counts_shown: dict[Chat, str | None]
    logs: str
    secrets: list[str]
    deadlock_reports: list[str] | None
    """None on SQLite."""
    found: Counter[str] = field(default_factory=Counter)
    """What the check last run looked at."""

    def checks(self) -> dict[str, Callable[[], Iterator[str]]]:
        workers, seconds = self.deadlock_reports is not None, self.bot.turn_seconds
        fair = FairPlay(self.witness, self.taps, self.tables, self.set_aside, self.saves, seconds, workers, self.found)
        checks = {
            "every answered move is in its record exactly once": self.moves,
            "every record replays": self.replays,
            "every game has ended, or waits for a reason": self.endings,
            "the counts equal the records": self.counts,
            "partners neither attack, resign for nor are rivals of each other": self.partners,
            "nobody played two games of one venue at once": self.seats,
            "nobody was called who had neither asked nor played": self.calls,
            "nobody was called more than is allowed": fair.calls,
            "whoever waited for the next game was called": fair.waiting_lists,
            "each turn ended within its time": fair.turns,
            "nobody escaped a vote by leaving": fair.votes,
            "no hand rested with nobody at a page": lambda: self.hands.rests(self.set_aside, self.found),
            "nobody's time ran out without a reminder": lambda: self.hands.reminders(self.found),
            "every screen shows the final state": self.screens,
            "every inline message shows its last table, and no hidden card": self.inline_messages,
            "no card reached the wrong chat": self.leaks,
            "no frame held a hidden card, and no page fell behind": self.frames,
            "bystanders keep their pace while other chats are troubled": self.pace,
            "an erasure leaves no trace in the database": self.erasures,
            "the log holds no secret, card or traceback": self.log,
        }
        return checks | {"the workers never deadlocked": self.deadlocks} if workers else checks

    def moves(self) -> Iterator[str]:
        taps = [tap for tap in self.taps if makes_a_move(tap.data)]
        tapped = {act for tap in taps for act in self._acts_of(tap)}
        answered = Counter(act for tap in taps if is_move(tap) for act in self._acts_of(tap))
        on_pages = self.witness.page_moves.values()
        tapped |= {act for move in on_pages for act in self._acts_on_a_page(move)}
        confirmed = [act for move in on_pages if move.confirmed for act in self._acts_on_a_page(move)]
        on_a_page = set(confirmed)
        lined_up = {act for tap in taps if _lines_up(tap) for act in self._acts_of(tap)}
        recorded: Counter[Act] = Counter()
        for table in self._games:
            for act, game, move in acts_in(table):
                recorded[act] += 1
                seat = table.seats[move.seat]
                if not seat.is_person:
                    self.found["by computers"] += 1
                elif act in answered:
                    self.found["answered"] += 1
                elif act in on_a_page:
                    self.found["confirmed to a page"] += 1
                elif act in tapped:
                    self.found["played after being lined up" if act in lined_up else "made, with the answer lost"] += 1
                elif move.action is Action.RESIGN:
                    self.found["resignations"] += 1
                elif move.action is Action.DONE or move == lowest(View.of(game, move.seat)):
                    self.found["by clocks and stand-ins"] += 1
                else:
                    yield f"{act} was never tapped"
        # A card that was lined up is confirmed once for that, and perhaps again when it is played.
        answered.update(act for act in confirmed if act.action != Action.ATTACK or act not in answered)
        for act, times in answered.items():
            if act.action == Action.DONE and not self.tables[act.table].solo:
                # Among people it is an answer, which is a move only if the rules come to ask that seat.
                self.found["Done said among people"] += 1
            elif (times, recorded[act]) != (1, 1):
                yield f"{act} was answered {times} times and recorded {recorded[act]} times"
        if not answered:
            yield "no move was answered"
        if not confirmed:
            yield "no move was confirmed to a page"

    def replays(self) -> Iterator[str]:
        finished = {table.id for table in self._games if table.stage == "finished"}
        for id_ in (finished | self.witness.finished) ^ self.records.keys():
            yield f"table {id_} has a result but no record, or a record but no result"
        for id_, stored in self.records.items():
            self.found["records"] += 1
            try:
                record = Record.read(stored)
            except BadRecord as error:
                yield f"the record of {id_} does not replay: {error}"
                continue
            if record.game.result is None or (id_ in finished and record.game != self.tables[id_].game):
                yield f"the record of {id_} is not the game that was played"

    def endings(self) -> Iterator[str]:
        yield from self.witness.breaches
        for id_ in {trail.table for trail in self.witness.trails.values() if trail.table} - self.tables.keys():
            yield f"table {id_} was shown, and has vanished"
        for id_ in self.witness.damaged ^ self.set_aside:
            yield f"table {id_} was damaged but not set aside, or set aside but not damaged"
        for table in self.tables.values():
            if table.id in self.set_aside:
                self.found["set aside as damaged"] += 1
                yield from self._untold(table)
            elif not table.open:
                self.found[f"{table.stage}{'' if table.dealt else ' lobbies'}"] += 1
            elif not table.dealt:
                self.found["lobbies waiting for a deal"] += 1
            elif table.all_away:
                self.found["waiting as everyone is away"] += 1
            else:
                yield f"table {table.id} stands still, with seat {table.game.to_act} to act"

    def counts(self) -> Iterator[str]:
        due = {
            (table.id, index, user, _lost(table, index))
            for table in self._games
            for index, user in self._counted(table)
        }
        for row in due ^ self.results:
            yield f"the result {row} is {'missing' if row in due else 'not borne out by its record'}"
        clubs: defaultdict[str, defaultdict[int, list[bool]]] = defaultdict(lambda: defaultdict(list))
        latest_of: dict[frozenset[int], str] = {}
        private: dict[str, float] = {}
        for id_, _, user, durak in due:
            table = self.tables[id_]
            clubs[name := self._club(table)][user].append(durak)
            if not (table.group or table.inline):
                private[name] = max(private.get(name, 0), table.dealt_at)
        for name in sorted(private, key=private.__getitem__):  # Of those with the same people, the latest is listed.
            clubs.pop(latest_of.get(company := frozenset(clubs[name]), ""), None)
            latest_of[company] = name
        for chat, text in self.counts_shown.items():
            self.found["replies to /duraks"] += 1
            mine = [club for name, club in clubs.items() if name == str(chat.id) or chat.id in club]
            expected = sorted((sum(games), len(games)) for club in mine for games in club.values())
            all_time = "\n".join(part for part in (text or "").split("\n\n") if "all time" in part)
            shown = sorted((int(durak), int(games)) for durak, games in _COUNT_LINE.findall(all_time))
            self.found["lines"] += len(shown)
            if text is None or shown != expected:
                yield f"/duraks in chat {chat.id} shows {text and shown}, and the records give {expected}"

    def partners(self) -> Iterator[str]:
        met: Counter[tuple[int, int, bool]] = Counter()
        for table in self._games:
            for (one, user), (another, other) in permutations(self._counted(table), 2):
                met[user, other, _same_side(table, one, another)] += 1
            if not table.game.round.rules.teams:
                continue
            self.found[f"games of {len(table.seats)} that are {table.stage}"] += 1
            for game, move in table.record.positions():
                if move.action is Action.ATTACK and _same_side(table, move.seat, game.bout.defender):
                    yield f"seat {move.seat} attacked its partner at table {table.id}"
                side = [seat for index, seat in enumerate(table.seats) if _same_side(table, index, move.seat)]
                if move.action is Action.RESIGN and sum(seat.is_person for seat in side) > 1:
                    yield f"seat {move.seat} resigned for its partner at table {table.id}"
        for user, other in {*self.pairs, *(key[:2] for key in met)}:
            due, stored = (met[user, other, False], met[user, other, True]), self.pairs.get((user, other))
            self.found["pairs who were partners"] += user < other and due[1] > 0
            if stored != due:
                yield f"{user} and {other} have {stored} games as opponents and partners, and the records give {due}"
        if not self.found["pairs who were partners"]:
            yield "no partner game was counted"

    def seats(self) -> Iterator[str]:
        """Someone who has gone out of a game may be dealt into the next before it ends, so their moves decide."""
        deals: defaultdict[tuple[str, float], list[StoredTable]] = defaultdict(list)
        for table in self._games:
            deals[table.venue, table.dealt_at].append(table)
        for tables in deals.values():
            self.found["deals to several tables"] += len(tables) > 1
            users = Counter(seat.user for table in tables for seat in table.seats if seat.user)
            yield from (f"one deal gave {user} {times} seats" for user, times in users.items() if times > 1)
        if not self.found["deals to several tables"]:
            yield "no deal filled several tables"
        moves: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        for tap in self.taps:
            if is_move(tap) and (played := self.tables.get(tap.data.split()[1])):
                moves[tap.user_id, played.venue].append(played.id)
        for (user, _), ids in moves.items():
            changes = sum(one != other for one, other in pairwise(ids))
            self.found["changes of table"] += changes
            if changes >= len(set(ids)):
                yield f"{user} went back and forth between tables {', '.join(sorted(set(ids)))}"

    def calls(self) -> Iterator[str]:
        trails = self.witness.trails
        shown_at = {trail.table: trail.sent_at for trail in reversed(trails.values())}
        asks = [tap for tap in self.taps if tap.data.startswith(("join ", "again ", "anew "))]
        for message, trail in trails.items():
            user, lobby = message.chat.id, self.tables.get(trail.table or "")
            if not trail.called_at or not lobby or user in self.witness.erased:
                continue
            before = [game for game in self._beside(lobby) if shown_at.get(game.id, math.inf) < trail.called_at]
            asked_at = {tap.data.split()[1] for tap in asks if tap.user_id == user and tap.at < trail.called_at}
            if any(game.seats_user(user) for game in before if game is not lobby):
                self.found["calls to players"] += 1
            elif asked_at & {lobby.id, *(game.id for game in before)}:
                self.found["calls to those who asked"] += 1
            elif lobby.inline and user in self.witness.hosts:
                self.found["calls to those who offered a game"] += 1
            else:
                yield f"{user} was called to table {lobby.id}"
        if not self.found:
            yield "nobody was called at all"

    def screens(self) -> Iterator[str]:
        """Each message that should be there is, and each other one of a table has a reason to be."""
        trails = self.witness.trails
        in_chat: defaultdict[int, list[Message]] = defaultdict(list)
        for message in trails:
            if not message.deleted or message in self.witness.hidden:
                in_chat[message.chat.id].append(message)
        right: set[Message] = set()
        still_open = [table for table in self.tables.values() if table.open and table.id not in self.set_aside]
        for table in self.tables.values():
            if table.id in self.set_aside:
                continue
            forms = [table, *self._before_erasures(table)]
            beside = [other for other in still_open if other.venue == table.venue]
            for chat in {chat for form in forms for chat in form.chats} - {table.inline and table.inline.chat}:
                own = [message for message in in_chat[chat] if trails[message].table in (table.id, None)]
                wanted = [form.messages(chat, self.bot, beside) for form in forms if chat in form.chats]
                for key, due in wanted[0].items():
                    fitting = [each[key].look for each in wanted if key in each]
                    if showing := [message for message in own if message not in right and _look(message) in fitting]:
                        right.add(showing[-1])
                        self.found["right"] += 1
                    elif self._was_shut(chat, table):
                        self.found["out of the bot's reach"] += 1
                    elif due.required and chat in table.chats:
                        yield f"chat {chat} lacks '{key}' of table {table.id}: {due.look.html!r}"
        yield from self._leftovers([message for message in trails if not message.deleted and message not in right])

    def inline_messages(self) -> Iterator[str]:
        for message, sights in self.witness.inline.items():
            tables = [each for each in self.tables.values() if each.inline and each.inline.message == message.inline_id]
            for sight in sights:
                self.found["boards with cards"] += 1
                if not any(self._may_see(message.chat.id, table, sight) for table in tables if table.dealt):
                    yield f"an inline message in chat {message.chat.id} showed {spell(cards_in(sight.cards))}"
            if message.deleted or not tables or any(table.id in self.set_aside for table in tables):
                self.found["deleted, unused or set aside"] += 1
            elif message.html in self._last_looks(tables):
                self.found["right"] += 1
            else:
                yield f"an inline message in chat {message.chat.id} is left showing {message.html!r}"
        if not self.found["boards with cards"]:
            yield "no game was shown in an inline message"

    def leaks(self) -> Iterator[str]:
        for message, trail in self.witness.trails.items():
            own = [self.tables[trail.table]] if trail.table in self.tables else self._tables_in(message.chat)
            for sight in trail.sights:
                self.found["games on shared boards" if sight.number else "screens with cards"] += 1
                tables = (
                    [table for table in self._beside(own[0]) if table.number == sight.number] if sight.number else own
                )
                if not any(self._may_see(message.chat.id, table, sight) for table in tables):
                    cards = spell(cards_in(sight.cards))
                    yield f"message {message.id} in chat {message.chat.id} showed {cards} at {sight.progress}"
        for tap in self.taps:
            if tap.data.startswith("mine ") and tap.answer:
                self.found["answers to My cards"] += 1
                if cards_named(tap.answer.text):
                    yield f"My cards named cards to {tap.user_id} in chat {tap.chat_id}"

    def frames(self) -> Iterator[str]:
        for frame, times in self.witness.frames.items():
            self.found["frames with cards"] += times
            table = self.tables[frame.table]
            games = [game for games in self._positions[table.id].values() for game in games]
            hands = [(game, game.hands[seat]) for game in games for seat in self._seats(frame.user, table)]
            known = (hand | ever_face_up(game) for game, hand in hands if game.round.number == frame.bout)
            if all(frame.cards & ~cards for cards in known):
                yield f"{frame.user} was sent {spell(cards_in(frame.cards))} in bout {frame.bout} of table {table.id}"
        for page in self.witness.pages:
            self.found["pages left at waiting games"] += 1
            table, shown = self.tables[page.table or ""], page.state.get("game", {})
            counts = [hand.bit_count() for hand in table.game.hands]
            if ("playing", table.game.round.number, counts) != (
                table.stage,
                shown.get("bout"),
                shown.get("counts"),
            ):
                yield f"the page of {page.user.id} does not show table {table.id} as it stands"

    def pace(self) -> Iterator[str]:
        yield from self.witness.delays
        for kind in ("moves", "taps"):
            waits = self.witness.waits[kind]
            self.found[kind] = len(waits)
            self.found[f"{kind}' longest wait in ms"] = round(1000 * max(waits, default=0))
            if not waits:
                yield f"no bystanders' {kind} were timed"

    def erasures(self) -> Iterator[str]:
        self.found["people erased"] = len(self.witness.erased)
        yield from sorted(self.witness.traces)

    def log(self) -> Iterator[str]:
        for line in self.logs.splitlines():
            self.found["lines"] += 1
            if any(secret in line for secret in self.secrets):
                yield "a line holds a secret"
            elif _LOGGED_CARD.search(line) or line.startswith("Traceback"):
                yield line

    def deadlocks(self) -> Iterator[str]:
        yield from (" ".join(report.split())[:600] for report in self.deadlock_reports or ())

    @cached_property
    def _games(self) -> list[StoredTable]:
        return [table for table in self.tables.values() if table.dealt]

    @cached_property
    def _upgrades(self) -> dict[int | None, int]:
        groups = (chat for chat in self.sandbox.chats.values() if isinstance(chat, Group))
        return {group.former.id: group.id for group in groups if group.former}

    @cached_property
    def _games_by_club(self) -> dict[str, list[StoredTable]]:
        clubs: dict[str, list[StoredTable]] = defaultdict(list)
        for table in self._games:
            clubs[self._club(table)].append(table)
        return clubs

    @cached_property
    def _positions(self) -> dict[str, dict[tuple[int, ...] | None, list[Game]]]:
        """By table and by `progress`. Only a finished game is shown without that."""
        positions: dict[str, dict[tuple[int, ...] | None, list[Game]]] = defaultdict(dict)
        for table in self._games:
            for game in positions_shown(table):
                held = (game.hands[seat].bit_count() for seat in (game.bout.attacker, game.bout.defender))
                progress = None if game.result else (len(game.round.stock), *held)
                positions[table.id].setdefault(progress, []).append(game)
        return positions

    def _counted(self, table: StoredTable) -> list[tuple[int, int]]:
        """The seats that count for someone, and for whom. A kicked one does only if it shares a side's loss."""
        return [
            (index, seat.user)
            for index, seat in enumerate(table.seats if table.game.result and not table.solo else ())
            if seat.user and seat.user not in self.witness.erased
            if not seat.kicked or (table.game.round.rules.teams and _lost(table, index))
        ]

    def _acts_of(self, tap: Tap) -> list[Act]:
        verb, id_, bout, *rest = tap.data.split()
        if verb == "pass":
            return self._acts(id_, int(bout), tap.user_id, rest[1], int(rest[0]))
        if verb == "move":
            return self._acts(id_, int(bout), tap.user_id, rest[0], rest[1:])
        # The key confirms a choice, which only its answer names. If that was lost, it was a card tapped in this bout.
        if is_move(tap) and tap.answer:
            cards = [spell([card]) for card in cards_in(cards_named(tap.answer.text))]
        else:
            own = (other.data for other in self.taps if other.user_id == tap.user_id)
            cards = [data.split()[-1] for data in own if data.startswith(f"pick {id_} {bout} ")]
        action = "attack" if verb == "ticked" else verb
        return [act for card in cards for act in self._acts(id_, int(bout), tap.user_id, action, [*rest, card])]

    def _acts_on_a_page(self, move: PageMove) -> list[Act]:
        command = move.command
        what = command["cards"].split() if "cards" in command else int(command["cards_seen"])
        return self._acts(move.table, int(command["bout"]), move.user, command["action"], what)

    def _acts(self, id_: str, bout: int, by: int, action: str, what: list[str] | int) -> list[Act]:
        """`what` is the cards, or for Take and Done how many the others had played."""
        table = self.tables.get(id_)
        user = None if by in self.witness.erased and table and not table.seats_user(by) else by
        each = [what] if isinstance(what, int) else details(action, parse_cards(" ".join(what)))
        return [Act(id_, bout, user, action, detail) for detail in each]

    def _last_looks(self, tables: list[StoredTable]) -> set[str]:
        """Of an inline message: as its open tables have it, or else any that closed with or after its last game."""
        still_open = [table for table in tables if table.open]
        last_game = max((self.last_open_at[table.id] for table in tables if table.dealt), default=0.0)
        last = [table for table in tables if self.last_open_at.get(table.id, math.inf) >= last_game]
        return {
            due.look.html
            for table in (*still_open, *last)
            for form in (table, *self._before_erasures(table))
            if form.inline
            for due in form.messages(form.inline.chat, self.bot, still_open).values()
        }

    def _before_erasures(self, table: StoredTable) -> list[StoredTable]:
        """The earlier states of a closed table that differ from its last by erasures, and by nothing else."""
        return [
            form for form in self.rewritten if form.id == table.id and form.same_without(self.witness.erased, table)
        ]

    def _club(self, table: StoredTable) -> str:
        """A group is known by its newest id."""
        return str(table.inline.chat if table.inline else self._upgrades.get(table.group, table.group) or table.venue)

    def _untold(self, table: StoredTable) -> Iterator[str]:
        told = {message.chat.id for message in self.witness.trails if "was damaged" in message.text}
        for chat in table.chats - told - self.witness.erased:
            if chat > 0 and not self.witness.shut[chat]:
                yield f"{chat} was not told that table {table.id} was set aside"

    def _leftovers(self, messages: list[Message]) -> Iterator[str]:
        for message in messages:
            trail = self.witness.trails[message]
            if (table := self.tables.get(trail.table or "")) is None:
                continue
            if table.id in self.set_aside:
                self.found["left by a table that was set aside"] += 1
            elif self._is_twin(message, trail):
                self.found["twins left by a lost reply or a crash"] += 1
            elif self._was_shut(message.chat.id, table, trail.changed_at):
                self.found["left behind while out of reach"] += 1
            else:
                spans = [(span.began - trail.sent_at, span.ended - trail.sent_at) for span in self.witness.blackouts]
                near = ", ".join(f"{began:+.1f} to {ended:+.1f}" for began, ended in spans if abs(began) < 30)
                yield (
                    f"chat {message.chat.id} is left with a message of table {table.id},"
                    f" sent at {time.strftime('%X', time.localtime(trail.sent_at))}"
                    f" (last changed {trail.changed_at - trail.sent_at:+.1f} s, mishaps [{near}]): {message.html!r}"
                )

    def _was_shut(self, chat: int, table: StoredTable, since: float | None = None) -> bool:
        """Whether the chat was closed to the bot when the table was to be drawn. An open one is drawn later."""
        spans = self.witness.shut[chat]
        if table.open:
            return any(span.ended == float("inf") for span in spans)
        closed_at = self.last_open_at[table.id]
        return any(span.ended >= (since or closed_at) and span.began <= closed_at + _DRAWN_WITHIN for span in spans)

    def _is_twin(self, message: Message, trail: Trail) -> bool:
        """The bot never learnt its id, or crashed before storing it, and has not touched it since."""
        return any(abs(at - trail.sent_at) < 0.1 for at in self.witness.lost_replies[message.chat.id]) or any(
            span.began - _RECORDED_WITHIN <= trail.sent_at and trail.changed_at <= span.ended + 1
            for span in self.witness.blackouts
        )

    def _tables_in(self, chat: Chat) -> list[StoredTable]:
        return [table for table in self._games if chat.id in table.chats]

    def _beside(self, table: StoredTable) -> list[StoredTable]:
        """Every game that its club has had."""
        return self._games_by_club[self._club(table)]

    def _seats(self, reader: int, table: StoredTable) -> list[int]:
        user = None if reader in self.witness.erased and not table.seats_user(reader) else reader
        return [index for index, seat in enumerate(table.seats) if seat.is_person and seat.user == user]

    def _may_see(self, reader: int, table: StoredTable, sight: Sight) -> bool:
        seats = self._seats(reader, table)
        for game in self._positions[table.id].get(sight.progress, ()):
            hidden = sight.cards & ~face_up(game)
            if not hidden or any(not hidden & ~game.hands[seat] for seat in seats):
                return True
        return False


def _same_side(table: StoredTable, seat: int, other: int) -> bool:
    return (seat - other) % 2 == 0 if table.game.round.rules.teams else seat == other


def _lost(table: StoredTable, seat: int) -> bool:
    durak = table.game.result and table.game.result.durak
    return durak is not None and _same_side(table, seat, durak)


def _lines_up(tap: Tap) -> bool:
    return tap.answer is not None and tap.answer.text.startswith("Lined up")


def _look(message: Message) -> Look:
    return Look(message.html, [(button.label, button.data) for button in message.buttons])
