"""What the hand and the board both have: the picture, and the open votes."""

from bot.chat.picture.spec import PictureSpec, SeatSpec
from bot.model.people import COMPUTER_MARK
from bot.model.play.role import role_of
from bot.model.results.stats import epaulettes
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
            computer=not seat.player.is_person or seat.presence.stand_in,
        )
        for index, seat in enumerate(told.table.seats)
    )
    labels = words.plain("label-stock"), words.plain("label-discards")
    piles = view.trump_card, view.stock, len(view.discards)
    return PictureSpec(seats, view.table, *piles, words.ranks, *labels, epaulettes=epaulettes(view))


def open_votes(told: GameText) -> list[str]:
    return [line for vote in told.table.votes[-_VOTES_SHOWN:] for line in told.vote(vote)]
