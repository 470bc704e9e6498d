"""What a month's first result says of the month before."""

from bot.calendar_names import month_name
from bot.i18n import Words
from bot.model.view import TableView
from bot.wording.names import names


def last_month(table: TableView, words: Words) -> list[str]:
    if (titles := table.last_month) is None:
        return []
    called = names(titles.players, words, [*table.players, *(count.player for count in table.counts)])
    duraks, best = called[: len(titles.duraks)], called[len(titles.duraks) :]
    month = month_name(titles.month.number, words, in_a_date=True)
    return [
        *([words.html("month-durak", month=month, count=len(duraks), names=", ".join(duraks))] if duraks else []),
        *([words.html("month-best", month=month, count=len(best), names=", ".join(best))] if best else []),
    ]
