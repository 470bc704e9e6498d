"""What the bot asks back: which table, whom to kick, whether to leave, cancel or erase. And how a vote ended."""

from collections.abc import Callable
from html import escape

from bot.chat.callbacks import AtTable, ConfirmCancel, ConfirmLeave, Erase, KickChosen, Stay
from bot.chat.screens.content import Content, Keyboard, button, rows
from bot.i18n import Words
from bot.tables.view import Carried, TableView
from bot.wording.names import my_name, names, table_name, table_number

_LONGEST_LABEL = 28


def which_table(command: str, tables: list[TableView], callback: Callable[[str], AtTable], words: Words) -> Content:
    choices = [button(_shortened(_choice(table, tables, words)), callback(table.id)) for table in tables]
    return Content(words.html("which-table", command=command), rows(choices, 1))


def _choice(table: TableView, among: list[TableView], words: Words) -> str:
    """A table's number says little, so a player is named too."""
    others = [called for seat, called in enumerate(names(table.players, words)) if seat != table.me]
    if sum(other.venue == table.venue for other in among) == 1:
        return " · ".join([table_name(table, words), *([] if table.group else others[:1])])
    if table.game is None:
        return words.plain("button-next-game")
    return " · ".join([table_number(table, words), *others[:2]] if table.number else others)


def under_its_name(table: TableView, html: str, words: Words) -> str:
    return f"<b>{escape(table_name(table, words))}</b>\n{html}"


def kick_whom(table: TableView, seats: list[int], asked_at: int, words: Words) -> Keyboard:
    called = names(table.players, words)
    choices = [
        button(called[seat], KickChosen(table.id, table.seats[seat].user or 0, table.stage, asked_at)) for seat in seats
    ]
    return rows(choices, 1)


def really_cancel(table: TableView, user: int, words: Words) -> Content:
    yes = button(words.plain("button-cancel-confirm"), ConfirmCancel(table.id, user), "danger")
    text = words.html("confirm-cancel", table=table_name(table, words))
    return Content(text, ((yes, button(words.plain("button-play-on"), Stay(table.id, user))),))


def vote_carried(table: TableView, vote: Carried, words: Words) -> Content:
    if vote.against is None:
        text = words.html("vote-carried-cancel")
    else:
        text = words.html("vote-carried-kick", name=names(table.players, words)[vote.against])
    return Content(under_its_name(table, text, words) if table.my_seat else text)


def really_leave(table: TableView, user: int, words: Words, *, resigns: bool) -> Content:
    confirm = ConfirmLeave(table.id, user, "resign" if resigns else "stand-in")
    yes = button(words.plain(f"button-{confirm.way}"), confirm, "danger")
    text = words.html(f"confirm-{confirm.way}", name=my_name(table, words), table=table_name(table, words))
    return Content(text, ((yes, button(words.plain("button-stay"), Stay(table.id, user))),))


def really_erase(words: Words) -> Content:
    # Keep comes where Erase was, so that a double tap erases nothing.
    keep = button(words.plain("button-keep"), Erase("no"))
    yes = button(words.plain("button-erase-confirm"), Erase("yes"), "danger")
    return Content(words.html("confirm-erase"), ((keep,), (yes,)))


def _shortened(label: str) -> str:
    """A phone would cut the end, which is what tells two topics of a group apart."""
    half = _LONGEST_LABEL // 2
    return label if len(label) <= _LONGEST_LABEL else f"{label[: half - 1]}…{label[-half:]}"
