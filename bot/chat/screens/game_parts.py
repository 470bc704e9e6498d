"""What the hand and the board both have: the picture, and the open votes."""

from bot.chat.callbacks import Cancel, Kick
from bot.chat.screens.content import Button, button
from bot.chat.screens.picture_spec import PictureSpec, SeatSpec
from bot.tables.people import COMPUTER_MARK
from bot.tables.role import role_of
from bot.tables.stats import epaulettes
from bot.wording.game_text import GameText

_VOTES_SHOWN = 2


def picture_of(told: GameText) -> PictureSpec:
    view, words = told.view, told.words
    seats = tuple(
        SeatSpec(
            name=told.names[index].removeprefix(f"{COMPUTER_MARK} "),
            cards=view.counts[index],
            role=role_of(view, index),
            label=told.role(index),
            acting=index == view.to_act,
            computer=not seat.player.is_person or seat.stand_in_shown,
        )
        for index, seat in enumerate(told.table.seats)
    )
    labels = words.plain("label-stock"), words.plain("label-discards")
    piles = view.trump_card, view.stock, len(view.discards)
    return PictureSpec(seats, view.table, *piles, words.ranks, *labels, epaulettes=epaulettes(view))


def open_votes(told: GameText) -> tuple[list[str], tuple[Button, ...]]:
    """The latest, and a button to agree to each."""
    table, lines, buttons = told.table, [], []
    for vote in table.votes[-_VOTES_SHOWN:]:
        lines += told.vote(vote)
        if label := told.agreement(vote):
            user = None if vote.against is None else table.seats[vote.against].user
            buttons.append(button(label, Kick(table.id, user) if user else Cancel(table.id)))
    return lines, tuple(buttons)
