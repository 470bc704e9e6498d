"""The parts that the page builds its panel and its sheets from, as `Block` in `state.d.ts` declares them."""

import re
from collections.abc import Iterable, Sequence

from bot.i18n import Words
from bot.live.frames import Json, button, plain
from bot.model.offers import Offer
from bot.model.results.stats import Count
from bot.wording import phrases
from bot.wording.count_lines import share, worded_lines

_BOLD = re.compile("</?b>")


def menu(name: str, title: str, *blocks: Json | None) -> Json:
    return {"name": name, "title": title, "blocks": present(*blocks)}


def present(*blocks: Json | None) -> list[Json]:
    """A block with nothing to show is None."""
    return [block for block in blocks if block]


def text(*lines: str, kind: str = "text") -> Json | None:
    """From the chat's HTML, in which people's own text is escaped."""
    html = "\n".join(filter(None, lines))
    return {"kind": kind, "runs": _runs(html)} if html else None


def note(*lines: str) -> Json | None:
    return text(*lines, kind="note")


def line(html: str, offer: Offer, short_label: str, words: Words) -> Json:
    """A text with its button beside it."""
    return {"kind": "line", "runs": _runs(html), "button": button(offer, words), "short": short_label}


def moment(date: float) -> Json:
    """The page puts it in its reader's zone."""
    return {"kind": "moment", "at": int(date)}


def paragraphs(html: str) -> list[Json | None]:
    return [text(paragraph) for paragraph in html.split("\n\n")]


def option(offer: Offer, words: Words) -> Json:
    return button(offer, words) | {"label": phrases.plain(offer.label, words), "chosen": offer.chosen}


def choice(offers: Sequence[Offer], words: Words, label: str = "", *, locked: bool = False) -> Json | None:
    buttons = [option(offer, words) for offer in offers]
    return {"kind": "choice", "label": label, "locked": locked, "buttons": buttons} if offers else None


def row(entries: Iterable[Offer | Json], words: Words, kind: str = "row") -> Json | None:
    shown = [button(entry, words) if isinstance(entry, Offer) else entry for entry in entries]
    return {"kind": kind, "entries": shown} if shown else None


def tiles(entries: Iterable[Offer | Json], words: Words) -> Json | None:
    return row(entries, words, "tiles")


def opens(menu: Json) -> Json:
    return {"name": menu["name"], "label": menu["title"], "menu": menu}


def link(name: str, label: str, url: str) -> Json:
    return {"name": name, "label": label, "link": url, "style": "primary"}


def count(counts: Sequence[Count], reader: int | None, words: Words) -> Json | None:
    lines = [
        {"place": line.place, "name": called, "epaulettes": epaulettes}
        | {"mine": reader is not None and any(each.player.user == reader for each in line.counts)}
        | share(line.counts[0])
        for line, called, epaulettes in worded_lines(counts, words)
    ]
    return {"kind": "count", "lines": lines} if lines else None


def _runs(html: str) -> list[str]:
    return [plain(run) for run in _BOLD.split(html)]
