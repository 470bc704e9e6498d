"""A page's request: one call of the service, and its outcome in words."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import assert_never

from bot.i18n import Words
from bot.live import commands, game_frames
from bot.live.commands import Request, Simple
from bot.live.frames import Json, button, plain
from bot.service import history, leaving, moderation, moves, seating, settings, talking, visiting
from bot.service.access import Actor
from bot.service.seating import Joined, NotReachable
from bot.service.thinking import Thinker
from bot.service.work import Work
from bot.tables.people import MemberStatus, tidy
from bot.tables.refusal import Refusal
from bot.tables.replay import turning_point
from bot.tables.talk import LENGTH
from bot.tables.view import TableView
from bot.wording.advice import hint_text, verdict_html
from bot.wording.game_text import GameText
from bot.wording.names import my_name, names, table_name, table_number
from bot.wording.refusals import why_illegal
from bot.wording.rules import rules_text
from bot.wording.typed_moves import reads_as_a_move
from engine.cards import Card
from engine.moves import Action, IllegalMove


@dataclass(frozen=True)
class Dependencies:
    thinker: Thinker
    member_status: Callable[[int, int], Awaitable[MemberStatus | None]]
    """By group and user. None if Telegram does not answer."""
    tell_left_out: Callable[[Work, dict[int, TableView]], None]
    """Those whom a deal did not wait for hear of it in their chats."""


@dataclass(frozen=True, repr=False)
class Outcome:
    text: str = ""
    ok: bool = True
    more: Json = field(default_factory=dict)
    """The reply's other fields."""
    go_to: str | None = None
    """The table that the page is to show from now on."""
    leaves: bool = False
    """They have given up their seat at a table that nobody else may see."""
    later: Callable[[], Awaitable["Outcome"]] | None = None
    """Slow work, which gives the real outcome after the commit."""
    follow_up: Callable[[], Awaitable[Json]] | None = None
    """Work that may wait in a line. Its frame follows the reply, and the page can play on meanwhile."""


@dataclass(frozen=True, repr=False)
class Context:
    work: Work
    deps: Dependencies
    table: str
    by: Actor
    words: Words

    def say(self, key: str, /, **arguments: str | int) -> Outcome:
        return Outcome(self.words.plain(key, **arguments))


def key_of(request: Request, user: int) -> tuple[int, int]:
    """What it is remembered by among the handled updates, whose own ids are positive. It names nobody."""
    digest = hashlib.sha256(f"{user} {request.id}".encode()).digest()
    return -int.from_bytes(digest[:7]) - 1, int.from_bytes(digest[7:14])


async def handle(context: Context, request: Request) -> Outcome:
    """Raises `StatusNeeded` if a permission depends on a status that is not given."""
    work, key = context.work, key_of(request, context.by.id)
    if work.tx.was_handled(key):
        return Outcome()
    try:
        outcome = await _route(context, request.command)
    except Refusal as refusal:
        return Outcome(context.words.plain(refusal.key, at="", **refusal.details), ok=False)
    except IllegalMove as illegal:
        return Outcome(why_illegal(illegal, context.words), ok=False)
    if not (outcome.more or outcome.later or outcome.go_to):  # Those can be repeated, and their answer is still wanted.
        work.tx.mark_handled(key, work.now)
    return outcome


async def _route(context: Context, command: commands.Command) -> Outcome:
    match command:
        case Simple():
            return await _SIMPLE[command.do](context)
        case commands.Say():
            return await _say(context, tidy(command.text, 2 * LENGTH))
        case commands.Leave():
            return await _leave(context, command)
        case commands.Kick():
            return await _kick(context, command)
        case commands.Cancel():
            return await _cancel(context, command)
        case commands.Watch():
            return await _watch(context, command)
    await moves.note_tap(context.work, context.table, context.by)
    return await _move(context, command)


async def _move(context: Context, move: commands.Move) -> Outcome:
    work, table, bout, by = context.work, context.table, move.bout, context.by
    match move:
        case commands.Play():
            await moves.play_cards(work, table, bout, Action(move.action), tuple(map(Card.parse, move.cards)), by)
        case commands.TakeOrDone():
            await moves.take_or_done(work, table, bout, Action(move.do), move.seen, by)
        case commands.DoneAhead():
            await moves.done_ahead(work, table, bout, by)
        case commands.TakeBack():
            await moves.take_back(work, table, bout, Card.parse(move.card) if move.card else None, by)
        case commands.Why():
            await moves.check(work, table, bout, Card.parse(move.card), by)
            raise Refusal("table-changed")  # It can be played by now.
        case commands.Hint():
            return await _hint(context, bout)
        case _:
            assert_never(move)
    return Outcome()


async def _hint(context: Context, bout: int) -> Outcome:
    view, words = await moves.position_for_hint(context.work, context.table, bout, context.by), context.words

    async def think() -> Outcome:
        hint = await context.deps.thinker.hint(view)
        return Outcome(hint_text(hint, words), more={"cards": game_frames.spelled(hint.move.cards)})

    return Outcome(later=think)


async def _say(context: Context, text: str) -> Outcome:
    if reads_as_a_move(text):
        raise Refusal("socket-typed-move")
    if not (text and await talking.say(context.work, text, context.table, context.by)):
        raise Refusal("socket-not-heard")
    return Outcome()


async def _leave(context: Context, command: commands.Leave) -> Outcome:
    outcome = await leaving.leave(context.work, context.table, context.by, confirmed_resigning=command.resigns)
    if isinstance(outcome, leaving.Left):
        return Outcome(leaves=outcome.table.game is None and outcome.table.group is None)
    words, way = context.words, "resign" if outcome.resigns else "stand-in"
    question = words.plain(f"confirm-{way}", name=my_name(outcome.table, words), table=table_name(outcome.table, words))
    return _ask(question, button("confirm", words.plain(f"button-{way}"), commands.Leave(outcome.resigns), "danger"))


async def _kick(context: Context, command: commands.Kick) -> Outcome:
    table = await _seen(context)
    if table.game is None:  # A lobby's seats shift, so a number might mean someone else by now.
        raise Refusal("not-dealt")
    users = {index: seat.user for index, seat in enumerate(table.seats)}
    whom = "" if command.seat is None else users.get(command.seat) or 0
    outcome = await moderation.kick(context.work, table.id, whom, context.by)
    if isinstance(outcome, moderation.VoteCounted):
        return context.say("vote-counted", votes=outcome.votes, needed=outcome.needed)
    if isinstance(outcome, moderation.Kicked):
        return context.say("kicked", name=my_name(outcome.table, context.words))
    called = names(table.players, context.words)
    choices = (button("confirm", called[seat], commands.Kick(seat)) for seat in outcome.seats)
    return _ask(context.words.plain("kick-whom"), *choices)


async def _cancel(context: Context, command: commands.Cancel) -> Outcome:
    words = context.words
    outcome = await moderation.cancel(context.work, context.table, context.by, confirmed=command.confirmed)
    if isinstance(outcome, moderation.VoteCounted):
        return context.say("vote-counted", votes=outcome.votes, needed=outcome.needed)
    if isinstance(outcome, moderation.Cancelled):
        return Outcome()
    yes = button("confirm", words.plain("button-cancel-confirm"), commands.Cancel(confirmed=True), "danger")
    return _ask(words.plain("confirm-cancel", table=table_name(outcome.table, words)), yes)


async def _watch(context: Context, command: commands.Watch) -> Outcome:
    games, words = await visiting.games_beside(context.work, context.table, context.by), context.words
    if chosen := [game for game in games if command.table in (None, game.id)]:
        if len(chosen) == 1:
            return Outcome(go_to=chosen[0].id)
        choices = (button("confirm", table_number(game, words), commands.Watch(game.id)) for game in chosen)
        return _ask(words.plain("socket-watch-which"), *choices)
    raise Refusal("socket-no-other-game")


async def _come_back(context: Context) -> Outcome:
    await moves.note_tap(context.work, context.table, context.by)
    await moves.come_back(context.work, context.table, context.by)
    return Outcome()


async def _set_talk(context: Context, word: str) -> Outcome:
    if (await _seen(context)).me is None:  # Nothing is stored about someone who only watches.
        raise Refusal("not-your-game")
    await settings.change_person(context.work, {"talk": word}, context.by)
    return Outcome()


async def _rules(context: Context) -> Outcome:
    table = await _seen(context)
    solo = table.game is not None and table.solo
    return Outcome(plain(rules_text(table.options, context.words, context.work.config.timing, solo=solo)))


async def _deal(context: Context) -> Outcome:
    context.deps.tell_left_out(context.work, await seating.deal(context.work, context.table, context.by))
    return Outcome()


async def _sit_down(context: Context, how: Callable[[Work, str, Actor], Awaitable[Joined | NotReachable]]) -> Outcome:
    """Whoever has that seat already, perhaps by the chat's button, is taken to it."""
    try:
        joined = await how(context.work, context.table, context.by)
    except Refusal as refusal:
        if refusal.key not in ("already-seated", "already-playing", "next-game-running"):
            raise
        joined = Joined.RESUMED
    if isinstance(joined, NotReachable):
        return Outcome(context.words.plain("socket-start-me-first"), ok=False)
    if joined is Joined.WAITING:
        return context.say("toast-waiting")
    return Outcome(go_to=await visiting.next_table(context.work, context.table, context.by))


async def _replay(context: Context) -> Outcome:
    table, steps = await visiting.replay(context.work, context.table, context.by)
    return Outcome(more={"replay": game_frames.replay(GameText(table, context.words), steps)})


async def _review(context: Context) -> Outcome:
    solve = await history.review(context.work, context.table, context.by, context.deps.thinker)
    _, steps = await visiting.replay(context.work, context.table, context.by)

    async def frame() -> Json:
        found = await solve()
        text = plain(verdict_html(found, context.words)) if found else context.words.plain("review-failed")
        step = turning_point(steps, found) if found else None
        return {"type": "review", "table": context.table, "text": text, "turningPoint": step}

    ahead = len(context.deps.thinker.awaiting_review)
    return Outcome(context.words.plain("toast-reviewing", ahead=ahead), follow_up=frame)


async def _seen(context: Context) -> TableView:
    return await visiting.seen(context.work, context.table, context.by)


def _ask(question: str, *choices: Json) -> Outcome:
    return Outcome(question, more={"choices": choices})


_SIMPLE: dict[str, Callable[[Context], Awaitable[Outcome]]] = {
    "come-back": _come_back,
    "mute": lambda context: _set_talk(context, "off"),
    "unmute": lambda context: _set_talk(context, "on"),
    "rules": _rules,
    "join": lambda context: _sit_down(context, seating.join),
    "deal": _deal,
    "play-again": lambda context: _sit_down(context, seating.play_again),
    "replay": _replay,
    "review": _review,
}
