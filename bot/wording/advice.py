"""Hints and reviews in words, for any front end."""

from bot.i18n import Words
from bot.model.results.review import Review
from engine.moves import Move
from engine.players.hints import Hint, Why
from engine.players.review import LastChance, NoChance


def hint_text(hint: Hint, words: Words) -> str:
    """Plain text, short enough for a pop-up."""
    return f"{words.plain('hint', advice=_move(hint.move, words))} {reason_text(hint.why, words)}"


def reason_text(why: Why, words: Words) -> str:
    return words.plain(f"why-{why}")


def verdict_html(review: Review, words: Words) -> str:
    """It speaks of `review.position`, which is to be shown with it."""
    verdict = review.verdict
    if review.position is None:
        return words.html("review-unproved")
    if not isinstance(verdict, LastChance):
        return words.html("review-no-chance" if isinstance(verdict, NoChance) else "review-lost-from")
    outcome = {True: "win", False: "draw", None: "draw-at-least"}[verdict.wins]
    better = _move(verdict.better, words) if verdict.better else words.plain("advice-play-on")
    return words.html("review-chance", played=_move(verdict.played, words), better=better, outcome=outcome)


def _move(move: Move, words: Words) -> str:
    target = words.card(move.cards[0]) if move.cards else ""
    return words.plain(f"advice-{move.action}", cards=words.cards(move.played), target=target)
