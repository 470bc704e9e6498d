"""An outcome, as the reply to a page's request."""

from bot.i18n import Words
from bot.live import blocks, cups, game_frames, menus, past_games
from bot.live.frames import Json, button, plain
from bot.model import commands, outcomes
from bot.model.menus import CountPage, FriendsPage
from bot.model.options import Timing
from bot.model.outcomes import Outcome
from bot.model.past_games import GamesPage
from bot.model.phrase import Phrase
from bot.model.results.stats import Stats
from bot.wording import phrases
from bot.wording.advice import hint_text, verdict_html
from bot.wording.lobby import start_link

_ON_A_PAGE = {"typed-move": "socket-typed-move", "typed-other": "socket-not-heard"}
"""Refusals that the chat words with its own ways to play."""


def reply(outcome: Outcome, words: Words, timing: Timing, username: str) -> Json:
    """Its text is empty when the table says it all."""
    fields: Json = {}
    match outcome:
        case outcomes.Refused(text):
            text = Phrase(_ON_A_PAGE.get(text.key, text.key), **text.arguments)
            fields = {"ok": False, "text": phrases.plain(text, words)}
        case outcomes.GoToPrivateChat(payload):
            way = blocks.link("start", words.plain("button-open-private"), start_link(username, payload))
            fields = {"ok": False, "text": words.plain("socket-start-me-first"), "choices": [way]}
        case outcomes.Notice(toast=Phrase() as text) | outcomes.Notice(text) | outcomes.Later(_, Phrase() as text):
            fields = {"text": phrases.plain(text, words)}
        case outcomes.Question(text, answers):
            choices = [button(each, words) for each in answers if not isinstance(each.command, commands.Stay)]
            fields = {"text": phrases.plain(text, words), "choices": choices}
        case outcomes.RulesInFull():
            fields = {"menu": menus.rules(outcome, words, timing)}
        case CountPage():
            fields = {"menu": menus.duraks(outcome, words)}
        case FriendsPage():
            fields = {"menu": menus.friends(outcome, words)}
        case GamesPage():
            fields = {"menu": past_games.listed(outcome, words)}
        case outcomes.Replayed(table):
            fields = {"game": past_games.replayed(table, words)}
        case outcomes.Standings(cup):
            fields = {"menu": cups.sheet(cup, words)}
        case Stats():
            fields = {"menu": menus.stats(outcome, words)}
        case outcomes.Hinted(hint):
            fields = {"text": hint_text(hint, words), "cards": game_frames.spelled(hint.move.cards)}
    return {"type": "reply", "ok": True, "text": ""} | fields


def review(outcome: outcomes.Reviewed | outcomes.Refused, table: str, words: Words) -> Json:
    if isinstance(outcome, outcomes.Refused):
        return {"type": "review", "table": table, "text": phrases.plain(outcome.text, words), "turningPoint": None}
    text = plain(verdict_html(outcome.review, words)) if outcome.review else words.plain("review-failed")
    return {"type": "review", "table": table, "text": text, "turningPoint": outcome.turning_point}
