"""A replay in a chat tells the truth, and fits Telegram's limits however long the game was."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from bot.chat.screens.content import BotInfo
from bot.chat.screens.hand import hand
from bot.chat.screens.past_games import telling
from bot.i18n import LANGUAGES, words_in
from bot.model.display import Display
from bot.model.options import Options
from bot.model.past_games import Telling
from bot.model.people import NAME_LENGTH, TITLE_LENGTH
from bot.model.play.recorded_game import RecordedGame
from bot.model.results.bouts import bouts_of
from bot.model.results.closed_table import ClosedTable
from bot.model.results.stats import Count
from bot.model.seat import Player, Presence, Seat
from bot.model.snapshot import Snapshot
from bot.model.stage import Stage
from bot.model.venue_id import GroupVenue
from bot.tools.sandbox.markup import parse_html, utf16_length
from bot.wording.game_text import GameText
from bot.wording.past_games import bout_lines
from engine.cards import Card, cards_in, parse_cards
from engine.deal import Deal
from engine.moves import Action, Move
from engine.record import Record
from engine.rules import Rules
from tests.support.simulation import TIMING

BOT = BotInfo("bot", TIMING)
WIDEST = "😀" * NAME_LENGTH


def played_at_random(rules, seats, seed):
    random = Random(seed)
    deal = Deal.shuffled(rules, seats, random)
    game = deal.start()
    while not game.result:
        moves = game.legal_moves()
        game = game.apply(random.choice([move for move in moves if move.cards and random.random() < 0.9] or moves))
    return Record.of(deal, game, salt="00")


def finished(record, names):
    seats = [
        Seat(Player(user, name), Presence.HERE, display=Display(picture=True)) for user, name in enumerate(names, 1)
    ]
    return ClosedTable(
        id="0" * 12,
        venue=GroupVenue(-1),
        options=Options(record.deal.rules),
        seats=tuple(seats),
        title="😀" * TITLE_LENGTH,
        topic=WIDEST,
        stage=Stage.FINISHED,
        game=RecordedGame.of(record),
    )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("seats", "teams"), [(2, False), (3, False), (6, False), (6, True)])
def test_every_page_fits_a_message_and_the_pages_tell_every_card_played(language, seats, teams):
    record = played_at_random(Rules(deck=52, transfer=True, shed=True, teams=teams), seats, seed=seats)
    table, bouts, words = finished(record, [WIDEST] * seats), list(bouts_of(record)), words_in(language)
    view, told, page = Snapshot(table).view(None), [], 0
    while len(told) < len(bouts):
        shown = Telling(view, 0, bouts, page)
        text, entities = parse_html(telling(shown, words, BOT).html)
        assert utf16_length(text) <= 4096
        assert len(entities) <= 100
        told += shown.bouts
        page += 1
    assert [move for bout in told for move in bout.moves] == [m for m in record.moves if m.action is not Action.DONE]
    for bout in bouts:
        moves = "\n".join(line for line in bout_lines(GameText(view, words), bout) if "<i>" not in line)
        assert all(words.card(card) in moves for move in bout.moves for card in move.played)

    counts = tuple(Count(Player(user, WIDEST), 1, user + 1) for user in range(1, 11))
    result = hand(Snapshot(replace(table, counts=counts)).view(1), words, BOT)
    assert utf16_length(parse_html(result.html)[0]) <= 1024


def test_a_take_is_called_needless_just_when_every_card_could_have_been_beaten():
    found = set()
    for seed in range(15):
        record = played_at_random(Rules(transfer=True), 3, seed)
        takes = [(game, move) for game, move in record.positions() if move.action is Action.TAKE]
        taken = [bout for bout in bouts_of(record) if bout.end and bout.end.taken]
        for (game, move), bout in zip(takes, taken, strict=True):
            trump, held = game.round.trump, cards_in(game.hands[move.seat])
            cards = [card for card, answer in zip(game.bout.attack, game.bout.defence, strict=True) if answer is None]
            useful = [card for card in held if any(card.beats(attack, trump) for attack in cards)]
            ways = (dict(zip(cards, way, strict=True)) for way in permutations(useful, len(cards)))
            ways = [way for way in ways if all(answer.beats(attack, trump) for attack, answer in way.items())]
            assert dict(bout.declined) in (ways or [{}])
            found.add(bool(ways))
    assert found == {True, False}


def test_a_transferred_card_is_answered_by_whoever_it_came_to():
    deal = Deal(Rules(transfer=True), tuple(map(parse_cards, ("6s 8s 9c", "6c 8d Ad"))), (), Card.parse("6h"), 0)
    game = deal.start()
    for move in ("0 attack 6s", "1 transfer 6c", "0 beat 6s 8s", "0 beat 6c 9c"):
        game = game.apply(Move.parse(move))
    record = Record.of(deal, game, salt="00")
    told = GameText(Snapshot(finished(record, ["Anna", "Boris"])).view(None), words_in("en"))
    [bout] = bouts_of(record)
    assert [line for line in bout_lines(told, bout)[3:] if line] == [
        "Anna led 6♠.",
        "Boris transferred with 6♣.",
        "Anna beat 6♠ with 8♠.",
        "Anna beat 6♣ with 9♣.",
        "All beaten. Anna is out.",
    ]


def test_one_players_cards_in_a_row_share_a_line_and_those_thrown_after_a_take_follow_it():
    deal = Deal(Rules(), tuple(map(parse_cards, ("6s 8d 8c", "8s 7h 9c"))), (), Card.parse("6h"), 0)
    game = deal.start()
    for move in ("0 attack 6s", "1 beat 6s 8s", "0 attack 8d", "1 take", "0 attack 8c"):
        game = game.apply(Move.parse(move))
    record = Record.of(deal, game, salt="00")
    told = GameText(Snapshot(finished(record, ["Anna", "Boris"])).view(None), words_in("en"))
    assert bout_lines(told, next(bouts_of(record)))[3:6] == [
        "Anna led 6♠ ← 8♠, 8♦.",
        "Boris took, <b>but could have beaten</b>: 8♦ ← 7♥.",
        "Anna threw in 8♣.",
    ]
