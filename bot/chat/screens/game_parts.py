"""What the hand and the board both have: the picture, and the open votes."""

from dataclasses import replace
from itertools import starmap

from bot.chat.picture.spec import PictureSpec, SeatSpec
from bot.model.people import COMPUTER_MARK
from bot.model.play.role import Role, role_of
from bot.model.results.stats import epaulettes
from bot.wording.game_text import GameText

_VOTES_SHOWN = 2


def picture_of(told: GameText) -> PictureSpec:
    view, words = told.view, told.words
    played_by = {absent: seat for seat, absent in view.playing_for.items()}
    seats = tuple(
        SeatSpec(
            name=told.names[index].removeprefix(f"{COMPUTER_MARK} "),
            cards=view.counts[index],
            role=role_of(view, index),
            label=told.role(index),
            acting=index == view.to_act,
            computer=not seat.player.is_person or seat.presence.stand_in,
            side=view.rules.team_of(index),
            played_by=played_by.get(index),
            last_cards=told.table.last_cards[index] if view.result else (),
            epaulettes=epaulettes(view, index),
        )
        for index, seat in enumerate(told.table.seats)
    )
    labels = words.plain("label-stock"), words.plain("label-discards")
    piles = view.trump_card, view.stock, len(view.discards)
    return PictureSpec(seats, view.table, *piles, words.ranks, *labels)


def picture_of_the_bout(told: GameText) -> PictureSpec:
    """Between two bouts the table is empty, so it shows the one that has just ended, and who leads next."""
    picture, end = picture_of(told), told.view.last_bout
    if picture.table or end is None:
        return picture
    ending = told.words.plain("role-taking" if end.taken else "role-beaten")

    def as_it_ended(index: int, seat: SeatSpec) -> SeatSpec:
        if index == end.defender:
            return replace(seat, role=Role.DEFENDER, label=ending, played_by=None)
        if seat.played_by == told.view.defender:
            return replace(seat, played_by=None)
        return replace(seat, role=Role.WAITING, label="") if seat.role is Role.DEFENDER else seat

    return replace(picture, table=end.pairs, seats=tuple(starmap(as_it_ended, enumerate(picture.seats))))


def open_votes(told: GameText) -> list[str]:
    return [line for vote in told.table.votes[-_VOTES_SHOWN:] for line in told.vote(vote)]
