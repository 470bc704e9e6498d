"""How a table ended, and the durak count's lines."""

from dataclasses import replace

from bot.i18n import Words
from bot.model.results.stats import Count, epaulettes
from bot.model.seat import Presence
from bot.model.venue_id import InlineVenue
from bot.model.view import TableView
from bot.wording.count_lines import count_lines
from bot.wording.cups import points_of_a_game
from bot.wording.game_text import GameText
from bot.wording.names import table_name
from bot.wording.sides import in_words
from bot.wording.text import paragraphs
from engine.moves import Action, Move
from engine.rules import MIN_PLAYERS


def verdict(told: GameText) -> str:
    assert told.view.result
    return paragraphs(
        [f"{'🃏' if told.view.result.losers else '🤝'} {who_lost(told)}", left_with(told), epaulettes_given(told)]
    )


def who_lost(told: GameText) -> str:
    view = told.view
    assert view.result
    if not view.result.losers:
        return told.words.html("result-endless" if any(view.counts) else "result-draw")
    last = view.history[-1]
    resigned = last.seat if isinstance(last, Move) and last.action is Action.RESIGN else None
    if view.rules.teams:
        losers = view.result.losers
        reader = "other" if view.seat not in losers else "out" if view.seat in view.result.out else "in"
        side = in_words((told.names[seat] for seat in losers), told.words)
        lost = told.words.html("result-side", reader=reader, names=side)
        return lost if resigned is None else f"{told.about('news-resign', resigned)} {lost}"
    [durak] = view.result.losers
    if resigned is not None:
        return told.about("result-resigned", durak)
    return told.about("result-kicked" if told.table.seats[durak].presence is Presence.KICKED else "result-durak", durak)


def left_with(told: GameText) -> str:
    """Of a side, it says whose cards are whose."""
    held = [
        f"{told.called(seat)} — " * told.view.rules.teams + told.words.cards(cards)
        for seat, cards in enumerate(told.table.last_cards)
        if cards
    ]
    return told.words.html("result-left-with", cards=" · ".join(held)) if held else ""


def epaulettes_given(told: GameText) -> str:
    given = epaulettes(told.view, told.view.defender)
    if given and told.view.rules.teams:
        return told.about("result-epaulettes-for", told.view.defender, count=given)
    return told.words.html("result-epaulettes", count=given) if given else ""


def congratulation(told: GameText) -> str:
    """For a reader who played, if someone else lost."""
    view = told.view
    assert view.result
    if view.seat is None or not view.result.losers or view.seat in view.result.losers:
        return ""
    if view.rules.teams:
        return told.words.html("result-your-side-won")
    won = len(view.counts) == MIN_PLAYERS or (told.table.options.places and view.result.out[:1] == (view.seat,))
    return told.words.html("result-you-won" if won else "result-you-are-safe")


def for_its_reader(told: GameText) -> str:
    glad = congratulation(told)
    return paragraphs([f"🎉 <b>{glad}</b>" if glad else "", verdict(told)])


def order_of_going_out(told: GameText) -> list[str]:
    """Of those who did not lose. With the `places` option it is a ranking, in which partners share a place."""
    view, words, ranks = told.view, told.words, told.table.options.places
    assert view.result
    if earned := points_of_a_game(told):
        return earned
    out, losers = [seat for seat in view.result.out if seat not in view.result.losers], view.result.losers
    if ranks and view.rules.teams and losers:
        winners = [*out, *(seat for seat in range(len(told.names)) if seat not in (*out, *losers))]
        return [words.html("place-side", names=in_words((told.names[seat] for seat in winners), words))]
    if out in ([], [view.seat]) or (len(told.names) == MIN_PLAYERS and view.seat is not None and not ranks):
        return []  # The verdict has said it all.
    if ranks and not view.rules.teams:
        return [
            " · ".join(words.html("place", place=place, name=told.called(seat)) for place, seat in enumerate(out, 1))
        ]
    if len(out) == 1:
        return [told.about("news-out", out[0])]
    return [words.html("result-order", names=" → ".join(map(told.called, out)))]


def series_counts(table: TableView) -> list[Count]:
    """None after a first game, whose verdict says it all. Someone who plays computers alone is not ranked with them."""
    counts = (
        [replace(each, place=0, unnamed=0) for each in table.counts if each.player.is_person]
        if table.solo
        else table.counts
    )
    return list(counts) if any(each.games > 1 for each in counts) else []


def series_title(table: TableView, words: Words) -> str:
    whole_chat = isinstance(table.name.venue, InlineVenue) and not table.solo
    return words.html("chat-count-title" if whole_chat else "series-title")


def series(told: GameText) -> list[str]:
    lines = count_lines(series_counts(told.table), told.words)
    return [series_title(told.table, told.words), *lines] if lines else []


def called_off(table: TableView, words: Words) -> str:
    if table.why_closed:
        return words.html("plan-ended", why=table.why_closed, table=table_name(table.name, words))
    what = "game" if table.was_dealt else "lobby"
    return words.html(f"{what}-{table.stage}", table=table_name(table.name, words))
