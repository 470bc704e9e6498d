"""Finished games: each as a line of a list, and one told bout by bout."""

from collections.abc import Iterable
from html import escape

from bot.i18n import Words
from bot.model.past_games import GamesPage
from bot.model.results.bouts import PastBout
from bot.wording.game_text import GameText, pair_text
from bot.wording.names import names
from bot.wording.sides import MARKS, together
from engine.cards import Card
from engine.moves import Action, Move


def game_lines(page: GamesPage, words: Words) -> list[str]:
    """Who lost, and against whom."""
    everyone, lines = [player for game in page.games for player in game.players], []
    for game in page.games:
        called = names(game.players, words, everyone)
        losers = together(called[seat] for seat in game.losers)
        others = (together if len(game.losers) > 1 else ", ".join)(
            name for seat, name in enumerate(called) if seat not in game.losers
        )
        lost = f"🃏 <b>{escape(losers)}</b>" if losers else words.html("games-draw")
        lines.append(f"{lost} · {escape(others)}")
    return lines


def bout_lines(told: GameText, bout: PastBout) -> list[str]:
    """What everyone held before the lead, and what they did with it."""
    words, end = told.words, bout.end
    lines = [words.html("telling-bout", number=bout.number, stock=bout.stock), *_hands(told, bout), *_moves(told, bout)]
    if end is None:
        return lines
    shed = words.html("last-shed", cards=words.cards([card for _, card in end.shed])) if end.shed else ""
    ended = ["" if end.taken else words.html("news-beaten"), *(told.about("news-out", seat) for seat in end.out)]
    return [*lines, shed, " ".join(filter(None, ended))]


def _hands(told: GameText, bout: PastBout) -> list[str]:
    rules, signs = told.view.rules, {bout.attacker: "⚔️ ", bout.defender: "🛡 "}
    return [
        (f"{MARKS[rules.side_of(seat)]} " if rules.teams else "")
        + f"{signs.get(seat, '')}<i>{escape(told.called(seat))}: {told.words.cards(hand)}</i>"
        for seat, hand in enumerate(bout.hands)
        if hand
    ]


def _moves(told: GameText, bout: PastBout) -> list[str]:
    """An answer stands beside its attacking card, unless that card changed hands by a transfer first."""
    words, lines = told.words, []
    transfers = [index for index, move in enumerate(bout.moves) if move.action is Action.TRANSFER]
    passed_on = {card for move in bout.moves[: max(transfers, default=-1) + 1] for card in move.played}
    beats = (move.cards for move in bout.moves if move.action is Action.BEAT)
    answers: dict[Card, Card] = {attack: answer for attack, answer in beats if attack not in passed_on}
    untold = (move for move in bout.moves if not (move.action is Action.BEAT and move.cards[0] in answers))
    for index, move in enumerate(_runs_joined(untold)):
        if move.action is Action.ATTACK:
            cards = ", ".join(pair_text(card, answers.get(card), None, words) for card in move.played)
            lines.append(told.about("news-attack" if index else "news-lead", move.seat, cards=cards))
        elif move.action is Action.TAKE:
            could = ", ".join(pair_text(attack, answer, None, words) for attack, answer in bout.declined)
            lines.append(told.about("telling-declined" if could else "telling-takes", move.seat, cards=could))
        elif move.action is not Action.RESIGN:  # The verdict tells of that.
            lines.append(told.move(move, leads=False))
    return lines


def _runs_joined(moves: Iterable[Move]) -> list[Move]:
    """The cards that one player attacks with in a row are told as one move."""
    joined: list[Move] = []
    for move in moves:
        if joined and move.action is joined[-1].action is Action.ATTACK and move.seat == joined[-1].seat:
            joined[-1] = Move(move.seat, move.action, (*joined[-1].cards, *move.cards))
        else:
            joined.append(move)
    return joined
