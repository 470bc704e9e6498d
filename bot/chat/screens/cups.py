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
    called = seat is not None and seat.presence is Presence.EXPECTED
    text = paragraphs(
        calls.heading(table.lobby.call, words) if called else "",
        _table(table, words),
        [cups.progress(table, words), cups.outlook(table, words), *cups.open_vote(table, words)],
    )
    leave = offers.way_out() if seat else [offers.leave_lobby()]
    return Content(text, keys_for(offers.asides(), words) + keys_for(offers.main() + leave, words, 2))


def last_standings(table: TableView, words: Words) -> Content:
    return Content(paragraphs(_table(table, words)))


def ending(table: TableView, words: Words, *, with_standings: bool) -> Content:
    text = paragraphs(cups.ending(table, words), _table(table, words) if with_standings else "")
    return Content(text, keys_for(Offers(table).main(), words))


def _table(table: TableView, words: Words) -> list[str]:
    where = f" · {escape(table_name(table.name, words))}" if table.my_seat else ""
    return [words.html("cup-title") + where, *map(_line, cups.lines(table, words))]


def _line(line: cups.Standing) -> str:
    text = escape(f"{line.place} {line.name}{' — ' * bool(line.points)}{line.points}")
    return (f"<b>{text}</b>" if line.mine else text) + (f" · <i>{escape(line.remark)}</i>" if line.remark else "")
