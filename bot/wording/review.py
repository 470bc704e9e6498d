"""Advice: a hint, and where a finished game's loser went wrong."""

from bot.i18n import Words
from bot.tables.review import Review
from bot.wording.text import paragraphs
from engine.moves import Move
from engine.players.review import LastChance, NoChance


def advice(move: Move, words: Words) -> str:
    target = words.card(move.cards[0]) if move.cards else ""
    return words.plain(f"advice-{move.action}", cards=words.cards(move.played), target=target)


def review(found: Review, words: Words) -> str:
    verdict = found.verdict
    if found.bout is None:
        return words.html("review-unproved")
    if isinstance(verdict, LastChance):
        outcome = {True: "win", False: "draw", None: "draw-at-least"}[verdict.wins]
        better = advice(verdict.better, words) if verdict.better else words.plain("advice-play-on")
        played = advice(verdict.played, words)
        text = words.html("review-chance", bout=found.bout, played=played, better=better, outcome=outcome)
    else:
        text = words.html("review-no-chance" if isinstance(verdict, NoChance) else "review-lost-from", bout=found.bout)
    mine, theirs = (words.cards(cards) or "—" for cards in (found.mine, found.theirs))
    return paragraphs(text, words.html("review-position", mine=mine, theirs=theirs, trump=words.card(found.trump)))
