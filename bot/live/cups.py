"""A championship on the page: its standings, and the ways between them and its games."""

from collections.abc import Sequence

from bot.i18n import Words
from bot.live import blocks
from bot.live.frames import Json
from bot.model import commands
from bot.model.offers import NEW_GAME, Offer, Offers
from bot.model.phrase import Phrase
from bot.model.seat import Presence
from bot.model.view import TableView
from bot.wording import cups


def standings(table: TableView, words: Words) -> list[Json]:
    lines = {"kind": "standings", "lines": [line._asdict() for line in cups.lines(table, words)]}
    return blocks.present(lines, blocks.note(cups.outlook(table, words) if table.stage.open else ""))


def sheet(table: TableView, words: Words) -> Json:
    """For someone at one of its games."""
    news = [cups.progress(table, words), *cups.open_vote(table, words)] if table.lobby else cups.ending(table, words)
    return blocks.menu("standings", words.plain("button-cup"), blocks.text(*news), *standings(table, words))


def at_the_standings(table: TableView, others: Sequence[TableView]) -> list[Offer]:
    """`others` are the tables that need the reader."""
    assert table.cup
    offers = Offers(table)
    if own := [game for game in others if game.cup_round and game.cup_round.cup == table.id]:
        return [Offer(commands.SwitchTable(own[0].id), Phrase("button-to-my-game"), "primary"), *offers.asides()]
    label = Phrase("button-watch-final" if table.cup.final else "button-watch-round")
    watch = [Offer(commands.AskWhichToWatch(table.id), label, "primary")] * bool(table.cup.running)
    way_out = offers.way_out() if table.cup.has_games_left else [NEW_GAME]
    return offers.main() + watch + offers.asides() + way_out


def at_a_game(table: TableView, others: Sequence[TableView]) -> list[Offer]:
    assert table.cup_round
    offers, entered = Offers(table), any(other.id == table.cup_round.cup for other in others)
    main = [offer for offer in offers.main() if not (entered and isinstance(offer.command, commands.Join))]
    onward = way_to_the_standings(table)
    return main + offers.asides() + ([onward] if onward else offers.way_out())


def way_to_the_standings(table: TableView) -> Offer | None:
    """From a championship's game that is over, unless the reader left it, and so the championship too."""
    if table.cup_round is None or table.stage.open or (table.my_seat and table.my_seat.presence is Presence.LEFT):
        return None
    return Offer(commands.SwitchTable(table.cup_round.cup), Phrase("button-to-standings"), "primary")
