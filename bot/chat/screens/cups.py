"""A championship's messages: the standings, and the last one, which names the champion."""

from html import escape

from bot.chat.screens.content import Content, keys_for
from bot.i18n import Words
from bot.model.offers import Offers
from bot.model.seat import Presence
from bot.model.view import TableView
from bot.wording import calls, cups
from bot.wording.names import table_name
from bot.wording.text import paragraphs


def standings(table: TableView, words: Words) -> Content:
    """While it goes on."""
    assert table.lobby
    offers, seat = Offers(table), table.my_seat
    called = seat is not None and seat.presence is Presence.EXPECTED and bool(offers.main())
    text = paragraphs(
        calls.heading(table.lobby.call, words) if called else "",
        [_title(table, words), *_table(table, words)],
        [cups.progress(table, words), cups.outlook(table, words), *cups.open_vote(table, words)],
    )
    return Content(text, keys_for(offers.asides(), words) + keys_for(offers.main() + offers.leave_the_cup(), words, 2))


def ending(table: TableView, words: Words) -> Content:
    text = paragraphs(cups.ending(table, words), [_title(table, words) if table.my_seat else "", *_table(table, words)])
    return Content(text, keys_for(Offers(table).main(), words))


def _title(table: TableView, words: Words) -> str:
    where = f" · {escape(table_name(table.name, words))}" if table.my_seat else ""
    return words.html("cup-title") + where


def _table(table: TableView, words: Words) -> list[str]:
    assert table.cup
    lines = cups.lines(table, words)
    if table.cup.is_match or any(line.points for line in lines):
        return list(map(_line, lines))
    return [escape(", ".join(line.name for line in lines if not line.remark))]  # Nothing to rank them by yet.


def _line(line: cups.Standing) -> str:
    text = escape(f"{line.place} {line.name}{' — ' * bool(line.points)}{line.points}")
    return (f"<b>{text}</b>" if line.mine else text) + (f" · <i>{escape(line.remark)}</i>" if line.remark else "")
