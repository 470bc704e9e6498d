"""The promises, each with its check."""

from collections.abc import Callable, Iterator
from functools import partial

from tests.soak.checks import counts, cups, games, moves, screens, secrets, service
from tests.soak.checks.fair_play import FairPlay
from tests.soak.evidence import Evidence


def promises(run: Evidence) -> dict[str, Callable[[], Iterator[str]]]:
    workers, seconds = run.deadlock_reports is not None, run.bot.turn_seconds
    fair = FairPlay(run.witness, run.taps, run.tables, run.set_aside, run.saves, seconds, workers, run.found)
    checks: dict[str, Callable[[], Iterator[str]]] = {
        "every answered move is in its record exactly once": partial(moves.moves, run),
        "every record replays": partial(games.replays, run),
        "every game has ended, or waits for a reason": partial(games.endings, run),
        "the counts equal the records": partial(counts.counts, run),
        "partners neither attack, resign for nor are rivals of each other": partial(counts.partners, run),
        "championships end, with the right deals, points and titles": partial(cups.championships, run),
        "nobody played two games of one venue at once": partial(games.seats, run),
        "nobody was called who had neither asked nor played": partial(games.calls, run),
        "nobody was called more than is allowed": fair.calls,
        "whoever waited for the next game was called": fair.waiting_lists,
        "each turn ended within its time": fair.turns,
        "nobody escaped a vote by leaving": fair.votes,
        "no hand rested with nobody at a page": lambda: run.hands.rests(run.set_aside, run.found),
        "nobody's time ran out without a reminder": lambda: run.hands.reminders(run.found),
        "every screen shows the final state": partial(screens.screens, run),
        "every inline message shows its last table, and no hidden card": partial(screens.inline_messages, run),
        "no card reached the wrong chat": partial(secrets.leaks, run),
        "no frame held a hidden card, and no page fell behind": partial(secrets.frames, run),
        "bystanders keep their pace while other chats are troubled": partial(service.pace, run),
        "an erasure leaves no trace in the database": partial(secrets.erasures, run),
        "the log holds no secret, card or traceback": partial(secrets.log, run),
    }
    return checks | {"the workers never deadlocked": partial(service.deadlocks, run)} if workers else checks
