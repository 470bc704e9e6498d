"""What /admin shows."""

from dataclasses import asdict
from html import escape

from bot.i18n import Words
from bot.model.overview import Overview
from bot.wording.names import as_text
from bot.wording.text import paragraphs


def overview(state: Overview, words: Words) -> str:
    return paragraphs(
        words.html("admin-figures", **asdict(state.figures)),
        words.html("admin-maintenance-on", reason=state.maintenance) if state.maintenance else "",
        _listed(words.html("admin-busiest"), state.busiest),
        _listed(words.html("admin-last-blocked"), state.blocked),
        words.html("admin-help"),
    )


def _listed(heading: str, names: dict[int, str]) -> list[str]:
    lines = [f"<code>{id_}</code> {escape(as_text(name))}".rstrip() for id_, name in names.items()]
    return [heading, *lines] if lines else []
