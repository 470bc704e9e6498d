"""Which messages a table should have in a chat. The sender makes the chat match.

A message is known by its key: a new key is a new message, and one whose key is no longer wanted is deleted.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import inf

from bot.chat.screens import cups, inline
from bot.chat.screens.board import board, last_board
from bot.chat.screens.content import BULK_KEY, BotInfo, Content, MessageSpec, Repost, Urgency, under_its_name
from bot.chat.screens.hand import announces_privately, hand
from bot.chat.screens.lobby import call_without_a_seat, lobby, newcomer
from bot.chat.screens.open_table import collapsed_hand
from bot.chat.screens.results import no_result, result
from bot.chat.screens.talk import with_talk
from bot.i18n import Words, words_in
from bot.model.people import fingerprint
from bot.model.seat import Presence
from bot.model.snapshot import Snapshot
from bot.model.stage import Stage
from bot.model.venue_id import InlineVenue
from bot.model.view import TableView
from bot.wording.names import names

_CALLED_OFF = (Stage.CANCELLED, Stage.EXPIRED)
_NEWS = ("missed", "missed-this-week", "unattended")
"""These endings are told even if the lobby was never posted."""


def wanted(table: Snapshot, chat: int, bot: BotInfo, at_the_venue: Sequence[Snapshot] = ()) -> dict[str, MessageSpec]:
    """In a public chat, the venue's open tables matter too, since its games share one board."""
    if chat != table.public_chat:
        own = table.view(chat)
        return (_passed_votes(own) if own.my_seat else {}) | _in_private(own, bot)
    public = table.view(None)
    if isinstance(table.venue, InlineVenue):
        spec = _in_its_message(table, public, at_the_venue, bot)
        return {"inline": replace(spec, inline=table.venue.message, repost=Repost.NEVER)} if spec else {}
    return _in_group(table, public, at_the_venue, bot) | _passed_votes(public)


def _passed_votes(table: TableView) -> dict[str, MessageSpec]:
    words, messages = words_in(table.display.language), {}
    for number, vote in enumerate(table.passed_votes):
        if vote.against is None:
            text = words.html("vote-carried-cancel")
        else:
            text = words.html("vote-carried-kick", name=names(table.players, words)[vote.against])
        messages[f"vote {number}"] = MessageSpec(
            Content(under_its_name(table.name, text, words) if table.my_seat or table.name.number else text)
        )
    return messages


def _in_group(
    this: Snapshot, table: TableView, at_the_venue: Sequence[Snapshot], bot: BotInfo
) -> dict[str, MessageSpec]:
    words, key = words_in(table.display.language), f"board {table.display.reposts}"
    live, last = partial(MessageSpec, repost=Repost.ONCE), partial(MessageSpec, edit_only=True)
    if table.stage in _CALLED_OFF:
        return {key: _called_off(table, words, is_news=table.why_closed in _NEWS)}
    if table.plan and table.plan.hidden:
        return {}
    if table.cup and table.stage.open:
        return {key: live(cups.standings(table, words))}
    if table.cup:
        return {"result": MessageSpec(cups.ending(table, words), Urgency.LAST)}
    if table.game is None:
        return {} if table.is_waiting_list else {key: live(lobby(table, words, bot), Urgency.NOW)}
    if table.stage is Stage.FINISHED:
        return {key: last(last_board(table, words)), "result": MessageSpec(result(table, words, bot), Urgency.FIRST)}
    others = [other for other in at_the_venue if other.id != this.id]
    if any(other.stage is Stage.PLAYING and other.board_order < this.board_order for other in others):
        return {}
    views = [other.view(None) for other in others]
    games = [view for view in views if view.game]
    waiting = next((view for view in views if view.is_waiting_list), None)
    return {key: live(board([*games, table], waiting, words, bot), shows_games=True, rests_for=bot.board_rests_for)}


def _called_off(table: TableView, words: Words, *, is_news: bool) -> MessageSpec:
    return MessageSpec(no_result(table, words), edit_only=not is_news)


def _in_its_message(
    this: Snapshot, table: TableView, at_the_venue: Sequence[Snapshot], bot: BotInfo
) -> MessageSpec | None:
    """The venue's inline message shows its games, or else its lobby, or else how its last table ended."""
    others = [other.view(None) for other in at_the_venue if other.id != this.id]
    if table.stage.open:
        gives_way = table.lobby and any(other.game for other in others)
        return None if gives_way else next(iter(_in_group(this, table, at_the_venue, bot).values()), None)
    if table.cup_round or not all(other.is_waiting_list for other in others):
        return None
    words = words_in(table.display.language)
    if table.cup:
        ending = cups.ending(table, words)
    else:
        ending = result(table, words, bot) if table.stage is Stage.FINISHED else inline.closed(table, words, bot)
    return MessageSpec(ending, Urgency.NOW, edit_only=not table.cup)  # Which takes it back from its last game.


def _in_private(table: TableView, bot: BotInfo) -> dict[str, MessageSpec]:
    if (seat := table.my_seat) is None:
        if table.lobby is None or (call := table.lobby.call) is None:
            return {}
        content = call_without_a_seat(table, call, words_in(call.language))
        return {f"{BULK_KEY}{call.at}": MessageSpec(content, is_a_call=True)}
    display, words = table.display, words_in(table.display.language, table.display.outline_suits)
    key = f"{'hand' if table.was_dealt else 'lobby'} {display.reposts}"
    essential, kicked = (
        table.stage.open and seat.presence in (Presence.HERE, Presence.EXPECTED),
        seat.presence is Presence.KICKED,
    )
    if table.stage in _CALLED_OFF:
        return {key: _called_off(table, words, is_news=table.why_closed in _NEWS and table.group is None)}
    if table.plan and table.plan.hidden:
        return {}
    if table.cup and not table.stage.open:
        return {"result": MessageSpec(cups.ending(table, words), Urgency.LAST)}
    if table.stage is Stage.LOBBY:
        if not display.follows_lobby:
            return _newcomer(table, words)
        key = f"waiting {display.reposts}" if table.is_waiting_list else key  # The call must be a new message.
        return {
            key: MessageSpec(
                cups.standings(table, words) if table.cup else lobby(table, words, bot),
                Urgency.LAST if table.cup else Urgency.NOW,
                Repost.ALWAYS,
                essential=essential,
                silent=display.silent,
                is_a_call=seat.presence is Presence.EXPECTED,
            )
        } | _newcomer(table, words)
    if table.stage.open and display.at_live_table and bot.page_url and not kicked:
        return {key: MessageSpec(collapsed_hand(table, words, bot), repost=Repost.ALWAYS)}
    needs_reader = not kicked and bool(table.my_turn or not table.stage.open)
    idle = Urgency.WITH_THE_ANSWER if table.solo and not table.all_away else Urgency.SOON
    on_a_clock = essential and not table.solo and table.game is not None and table.me not in table.game.out
    allowed = table.countdown or bot.timing.pace_of(table.options)
    spec = MessageSpec(
        hand(table, words, bot),
        Urgency.NOW if needs_reader or table.asked else idle,
        Repost.ALWAYS,
        edit_only=kicked,
        essential=essential,
        starts_turn=table.my_turn,
        last_written=display.last_written,
        needs_reader=needs_reader and (table.stage.open or not announces_privately(table)),
        on_a_clock=on_a_clock,
        deadline=table.turn_began + allowed if on_a_clock else inf,
    )
    return {key: spec} if table.stage.open or kicked else _finished(table, key, spec, words, bot)


def _newcomer(table: TableView, words: Words) -> dict[str, MessageSpec]:
    if table.lobby is None or (seat := table.lobby.newcomer) is None:
        return {}
    return {f"newcomer {fingerprint(table.seats[seat].user or 0)}": MessageSpec(newcomer(table, seat, words))}


def _finished(table: TableView, key: str, hand: MessageSpec, words: Words, bot: BotInfo) -> dict[str, MessageSpec]:
    """Talk goes on under the result, in edits alone."""
    if table.amended:
        hand = replace(hand, urgency=Urgency.SOON, repost=Repost.NEVER, needs_reader=False)
    if announces_privately(table):
        return {key: hand, "result": MessageSpec(with_talk(result(table, words, bot), table, words))}
    return {key: replace(hand, content=with_talk(hand.content, table, words))}
