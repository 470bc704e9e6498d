"""Which messages a table should have in a chat. The sender makes the chat match.

A message is known by its key: a new key is a new message, and one whose key is no longer wanted is deleted.
"""

from dataclasses import replace

from bot.screens.board import board
from bot.screens.content import Content, Site, Verb, Wanted, button
from bot.screens.hand import announces_privately, hand, ping
from bot.screens.lobby import lobby
from bot.screens.names import table_name
from bot.screens.results import result
from bot.screens.words import Words, words_in
from bot.tables.table import Presence, Stage, Table

_ENDED = (Stage.CANCELLED, Stage.EXPIRED)


def wanted(table: Table, chat: int, site: Site) -> dict[str, Wanted]:
    if chat == table.chat:
        return _in_group(table, site)
    index = table.index_of(chat)
    return {} if index is None else _in_private(table, index, site)


def _in_group(table: Table, site: Site) -> dict[str, Wanted]:
    assert table.chat
    words, key = words_in(table.language), f"board {table.posting}"
    if table.stage is Stage.LOBBY:
        return {key: Wanted(lobby(table, table.chat, words, site), urgent=True)}
    if table.stage in _ENDED:
        return {key: Wanted(_ended(table, words), edit_only=True)}
    # A lobby that outlives the deal, or a board that outlives the game, misleads more than a late move does.
    turning_point = not table.live or table.game.round.number == 1
    messages = {key: Wanted(board(table, words, site), urgent=turning_point, edit_only=not table.live)}
    if not table.live:
        messages["result"] = Wanted(result(table, None, words), urgent=True)
    for index, seat in enumerate(table.seats):
        if seat.peek and seat.user:
            own = words_in(seat.language)
            content = hand(table, index, own, picture=False)
            hide = ((button(own.plain("button-hide"), Verb.HIDE, table.id),),) if table.live else ()
            messages[f"peek {index} {seat.peek.query}"] = Wanted(
                replace(content, keyboard=content.keyboard + hide),
                urgent=_to_act(table, index),
                edit_only=not table.live,
                only_for=(seat.user, seat.peek),
            )
    return messages


def _in_private(table: Table, index: int, site: Site) -> dict[str, Wanted]:
    seat = table.seats[index]
    assert seat.user
    words = words_in(seat.language)
    key = f"{'hand' if table.match else 'lobby'} {seat.posting}"
    if table.stage in _ENDED:
        return {key: Wanted(_ended(table, words), edit_only=True)}
    if table.stage is Stage.LOBBY:
        return {key: Wanted(lobby(table, seat.user, words, site), urgent=True)} if seat.private_lobby else {}
    acting = _to_act(table, index)
    content = hand(table, index, words, picture=seat.picture)
    gone = seat.presence is Presence.KICKED
    messages = {key: Wanted(content, urgent=acting or not table.live, on_the_clock=acting, edit_only=gone)}
    if acting and table.pinged and seat.picking is None and seat.selection is None:
        messages[f"ping {table.turn}"] = Wanted(ping(table, words, site), urgent=True)
    if not table.live and announces_privately(table) and seat.presence is not Presence.KICKED:
        messages["result"] = Wanted(result(table, index, words))
    return messages


def _to_act(table: Table, index: int) -> bool:
    return table.live and table.game.to_act == index and not table.seats[index].stand_in


def _ended(table: Table, words: Words) -> Content:
    what = "game" if table.match else "lobby"
    return Content(words.html(f"{what}-{table.stage}", table=table_name(table, words)))
