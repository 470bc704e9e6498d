"""How a game ended, and where its loser went wrong."""

from bot.screens.content import Content, Keyboard, Verb, button, paragraphs
from bot.screens.counts import count_lines
from bot.screens.telling import Telling
from bot.screens.words import Words
from bot.tables.table import Presence, Table
from engine.cards import cards_in, cheapest_first
from engine.game import Game
from engine.moves import Action, Move
from engine.players.review import LastChance, NoChance, Verdict
from engine.record import Record

_SERIES_LINES = 6


def result(table: Table, seat: int | None, words: Words) -> Content:
    return Content(outcome(Telling(table, seat, words)), play_again(table, words))


def play_again(table: Table, words: Words) -> Keyboard:
    return ((button(words.plain("button-play-again"), Verb.AGAIN, table.id, style="success"),),)


def outcome(telling: Telling) -> str:
    table, words = telling.table, telling.words
    assert telling.view.result
    places = [
        words.html("place", place=place, name=telling.names[seat])
        for place, seat in enumerate(telling.view.result.out, 1)
    ]
    series = count_lines(table.counts, words, _SERIES_LINES)
    return paragraphs(
        verdict(telling),
        places if table.options.places else "",
        [words.html("series-title"), *series] if series else "",
    )


def verdict(telling: Telling) -> str:
    view = telling.view
    assert view.result
    if view.result.durak is None:
        return telling.words.html("result-endless" if any(view.counts) else "result-draw")
    last = view.history[-1]
    if isinstance(last, Move) and last.action is Action.RESIGN:
        return telling.about("result-resigned", view.result.durak)
    kicked = telling.table.seats[view.result.durak].presence is Presence.KICKED
    return telling.about("result-kicked" if kicked else "result-durak", view.result.durak)


def review(verdict: Verdict | None, record: Record, seat: int, words: Words) -> str:
    if verdict is None:
        return words.html("review-busy")
    games = [game for game, _ in record.positions()]
    if isinstance(verdict, LastChance):
        outcome = {True: "win", False: "draw", None: "draw-at-least"}[verdict.wins]
        better = advice(verdict.better, words) if verdict.better else words.plain("advice-play-on")
        played = advice(verdict.played, words)
        text = words.html("review-chance", bout=verdict.bout, played=played, better=better, outcome=outcome)
        return paragraphs(text, _position(games[verdict.number - 1], seat, words))
    bout = verdict.bout if isinstance(verdict, NoChance) else verdict.lost_from
    if bout is None:
        return words.html("review-unproved")
    text = words.html("review-no-chance" if isinstance(verdict, NoChance) else "review-lost-from", bout=bout)
    return paragraphs(text, _position(next(game for game in games if game.round.number == bout), seat, words))


def _position(game: Game, seat: int, words: Words) -> str:
    """Players remember cards, not bout numbers. The game is over, so both hands may be shown."""
    mine, theirs = (
        words.cards(cheapest_first(cards_in(hand), game.round.trump)) or "—"
        for hand in (game.hands[seat], sum(game.hands) - game.hands[seat])
    )
    return words.html("review-position", mine=mine, theirs=theirs, trump=words.card(game.round.trump_card))


def advice(move: Move, words: Words) -> str:
    target = words.card(move.cards[0]) if move.cards else ""
    return words.plain(f"advice-{move.action}", cards=words.cards(move.played), target=target)
