"""What the bot asks back: which table, whom to kick, and whether to leave or to erase."""

from collections.abc import Callable

from bot.chat.callbacks import AtTable, ConfirmLeave, Erase, Kick, Stay
from bot.chat.screens.content import Content, button, rows
from bot.chat.screens.names import my_name, names, table_name
from bot.i18n import Words
from bot.tables.view import TableView


def which_table(command: str, tables: list[TableView], callback: Callable[[str], AtTable], words: Words) -> Content:
    choices = []
    for table in tables:
        # A private table's number says little, so the first opponent is named too.
        others = [name for seat, name in enumerate(names(table.players, words)) if seat != table.me and not table.group]
        choices.append(button(" · ".join([table_name(table, words), *others[:1]]), callback(table.id)))
    return Content(words.html("which-table", command=command), rows(choices, 1))


def kick_whom(table: TableView, seats: list[int], words: Words) -> Content:
    called = names(table.players, words)
    choices = [button(called[seat], Kick(table.id, table.seats[seat].user or 0)) for seat in seats]
    return Content(words.html("kick-whom"), rows(choices, 1))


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
