"""A player's own message: all they need to play. What decides the move comes last, next to the keys."""

from html import escape

from bot.chat.screens import open_table
from bot.chat.screens.content import BotInfo, Content, keys_for
from bot.chat.screens.game_parts import open_votes, picture_of
from bot.chat.screens.hand_keyboard import HandKeyboard
from bot.chat.screens.results import after_the_game, how_it_ended, outcome
from bot.chat.screens.talk import fits_a_caption, talk_lines
from bot.i18n import Words
from bot.model.offers import Offers
from bot.model.options import LAST_REMINDER
from bot.model.seat import Presence, Seat
from bot.model.stage import Stage
from bot.model.view import TableView
from bot.wording.cups import round_name
from bot.wording.game_text import GameText
from bot.wording.moments import moment
from bot.wording.names import table_name
from bot.wording.prompts import absence, forced_move, prompt
from bot.wording.rules import duration
from bot.wording.text import paragraphs
from engine.moves import Move
from engine.state import Phase


def hand(table: TableView, words: Words, bot: BotInfo) -> Content:
    seat = table.my_seat
    assert seat
    title = " · ".join(filter(None, [f"<b>{escape(table_name(table.name, words))}</b>", round_name(table, words)]))
    if seat.presence is Presence.KICKED:
        count = words.html("kicked-from-a-side" if table.options.rules.teams else "kicked-uncounted")
        return Content(paragraphs(title, f"{words.html('you-were-kicked')} {count}"))
    told = GameText.beside_its_count(table, words)
    above = picture_of(told) if table.display.picture else None
    if table.stage is Stage.FINISHED:
        last_bout = [title, *told.last_bout(), forced_move(seat, words)]
        if announces_privately(table):  # The result comes as a message of its own, right below.
            return Content(paragraphs(last_bout), picture=above)
        text = paragraphs(last_bout, outcome(told))
        if above and not fits_a_caption(text):  # The group has the series too.
            text = paragraphs(title, how_it_ended(told))
        return Content(text, after_the_game(table, words, bot), above)

    page, offers = open_table.from_private(table.id, words, bot), Offers(table)
    keys = HandKeyboard(table, told.view, words)
    heading = _reminder(table, seat, words, bot) or title
    news = [*(told.missed_bouts() if table.solo else ()), *told.last_bout()]
    leads = told.view.phase is Phase.LEAD and table.my_turn is not None
    talk, now = talk_lines(told), _prompt(told, keys)
    if _talk_notifies(table, seat) and talk:
        heading = f"{talk.pop()}\n{heading}"
    while True:
        text = paragraphs(
            [heading, *news, forced_move(seat, words), absence(seat, told.view.bout, words)],
            [*talk, *open_votes(told)],
            [*told.position(), now, "" if "\n" in now or keys.selecting else _tip(told)],
        )
        if not (above and (news or talk) and not fits_a_caption(text)):
            keyboard = page + keys_for(offers.asides(), words) + keys.keyboard()
            return Content(
                text, keyboard, above, asks_for="lead" if leads else "countdown" if table.countdown else None
            )
        del (talk if len(talk) > 1 or not news else news)[0]  # The oldest lines give way.


def announces_privately(table: TableView) -> bool:
    return table.group is None and not table.solo


def _reminder(table: TableView, seat: Seat, words: Words, bot: BotInfo) -> str:
    """It takes the title's place, since the notification shows the message's start."""
    if table.my_turn is None or seat.reminded_after is None:
        return ""
    name, pace = table_name(table.name, words), bot.timing.pace_of(table.options)
    if table.epoch is None:
        return words.html("reminder", table=name, time=duration(pace - seat.reminded_after, words))
    # It may be read hours later, when a time left would be wrong.
    key = "reminder-until" if seat.reminded_after < pace * LAST_REMINDER else "reminder-last"
    return words.html(key, table=name, **moment(table.epoch + table.turn_began + pace))


def _talk_notifies(table: TableView, seat: Seat) -> bool:
    """If so the last line of talk comes first, for the notification to show, until a reminder follows it."""
    if not (seat.told_of_talk and table.talk) or table.talk[-1].seat == table.me:
        return False
    return table.talk[-1].at >= table.turn_began + (seat.reminded_after or 0)


def _prompt(told: GameText, keys: HandKeyboard) -> str:
    if keys.picked is not None:
        return told.words.html("prompt-choose", card=told.words.card(keys.picked))
    return told.words.html("prompt-select") if keys.selecting else prompt(told)


def _tip(told: GameText) -> str:
    """For a newcomer: how to play a card, until they have, and how to talk, while they wait in the first bout."""
    table, view = told.table, told.view
    if not table.display.tips:
        return ""
    if table.my_turn:
        has_played = any(isinstance(each, Move) and each.seat == view.seat and each.cards for each in view.history)
        return told.words.html("tip-tap") if any(move.cards for move in view.moves) and not has_played else ""
    may_talk = not (table.solo or table.display.mutes_talk or table.talk)
    return told.words.html("talk-invitation") if may_talk and view.bout == 1 else ""
