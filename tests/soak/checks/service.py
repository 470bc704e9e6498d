"""The bot serves every chat, whatever happens to others."""

from collections.abc import Iterator

from tests.soak.evidence import Evidence


def pace(run: Evidence) -> Iterator[str]:
    yield from run.witness.delays
    for kind in ("moves", "taps"):
        waits = run.witness.waits[kind]
        run.found[kind] = len(waits)
        run.found[f"{kind}' longest wait in ms"] = round(1000 * max(waits, default=0))
        if not waits:
            yield f"no bystanders' {kind} were timed"


def deadlocks(run: Evidence) -> Iterator[str]:
    yield from (" ".join(report.split())[:600] for report in run.deadlock_reports or ())
