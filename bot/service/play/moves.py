"""What a player does with their hand. A command names its bout, and is checked against the game as it is now.

A screen may be several taps behind its player. So a choice of cards is kept here, and never in a button: a key that
confirms it names no card of theirs, and a card's key is read by what they chose last.
"""

from itertools import takewhile

from bot.model import commands
from bot.model.outcomes import Accepted, Hinted, Later, Outcome
from bot.model.phrase import Phrase
from bot.model.play import absence, throwing, turns
from bot.model.play.game_table import GameTable
from bot.model.refusal import Refusal
from bot.model.seat import Done, Presence, SeatEvent
from bot.model.view import cards_from_others
from bot.service.actor import Actor
from bot.service.lobby import admission
from bot.service.table_lookup import own_seat
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from engine.cards import CARDS, Card, card_set
from engine.moves import Action, IllegalMove, Move, Reason
from engine.state import Phase
from engine.view import View

_USES_PICKED = (commands.BeatWithPicked, commands.TransferWithPicked)


async def note_tap(work: UnitOfWork, command: commands.OnHand, by: Actor) -> None:
    """It is a sign of life. Even one that is then refused shows that a picked card is no longer the one meant."""
    table, seat = await own_seat(work, command.table, by)
    if table.seats[seat].display.picked is not None and not isinstance(command, _USES_PICKED):
        table = table.with_display(by.id, picked=None)
    work.save(absence.note_sign_of_life(table, seat, work.config.timing, work.now))


@use_case.register
async def come_back(command: commands.ComeBack, work: UnitOfWork, by: Actor) -> Outcome:
    table, seat = await own_seat(work, command.table, by)
    if table.seats[seat].presence is Presence.LEFT and seat not in table.position.round.out:
        venue = await work.venue(table.venue)
        admission.leave_the_rest(work, venue.without_its_cup() if table.cup_round else venue, by.id)
    work.save(absence.change_presence(table, seat, SeatEvent.CAME_BACK, work.now))
    return Accepted(Phrase("toast-welcome-back"))


@use_case.register
async def play(command: commands.Play, work: UnitOfWork, by: Actor) -> Outcome:
    table, seat = await _in_bout(work, command, by)
    if command.action is Action.ATTACK and len(command.cards) == 1 and not by.caller.on_a_page:
        [card], mine = command.cards, table.seats[seat]
        if mine.display.ticked is not None:
            return _tick(work, table, seat, by, card)
        if card in mine.answer.cards:
            return await take_back(commands.TakeBack(command.table, command.bout, card), work, by)
    return _play(work, table, Move(seat, command.action, command.cards), by)


@use_case.register
async def play_picked(
    command: commands.BeatWithPicked | commands.TransferWithPicked, work: UnitOfWork, by: Actor
) -> Outcome:
    table, seat = await _in_bout(work, command, by)
    if (picked := table.seats[seat].display.picked) is None:
        raise Refusal("choose-first")
    if isinstance(command, commands.BeatWithPicked):
        return _play(work, table, Move(seat, Action.BEAT, (command.target, CARDS[picked])), by)
    return _play(work, table, Move(seat, Action.TRANSFER, (CARDS[picked],)), by)


@use_case.register
async def play_ticked(command: commands.PlayTicked, work: UnitOfWork, by: Actor) -> Outcome:
    table, seat = await _in_bout(work, command, by)
    if not (ticked := table.seats[seat].display.ticked):
        raise Refusal("choose-first")
    return _play(work, table, Move(seat, Action.ATTACK, tuple(CARDS[card] for card in ticked)), by)


@use_case.register
async def take_or_done(command: commands.TakeOrDone, work: UnitOfWork, by: Actor) -> Outcome:
    table, seat = await _in_bout(work, command, by)
    view, collecting = View.of(table.position, seat), table.collecting_throw_ins
    # What others add after the take brings no new rank, so it changes nothing for someone who is done.
    since_the_take = takewhile(lambda move: move.action is not Action.TAKE, reversed(view.this_bout))
    harmless = sum(len(move.played) for move in since_the_take) if collecting and view.phase is Phase.TAKING else 0
    if not 0 <= cards_from_others(view) - command.cards_seen <= harmless:
        raise Refusal("table-changed")
    if command.action is Action.DONE and turns.answers_instead(table, seat) and not collecting:
        raise Refusal("table-changed")
    work.save(turns.act(table, Move(seat, command.action), work.config.timing, work.now))
    return _kept(table, seat) or Accepted(Phrase(f"toast-{command.action}"))


@use_case.register
async def done_ahead(command: commands.DoneAhead, work: UnitOfWork, by: Actor) -> Outcome:
    table, seat = await _in_bout(work, command, by)
    if not turns.answers_instead(table, seat):
        raise Refusal("table-changed")
    work.save(turns.resolve(throwing.say_done(table, seat, Done.FOR_THE_BOUT), work.config.timing, work.now))
    return _kept(table, seat) or Accepted(Phrase("toast-done-ahead"))


@use_case.register
async def wait(command: commands.Wait, work: UnitOfWork, by: Actor) -> Outcome:
    work.save(throwing.wait(*await _in_bout(work, command, by)))
    return Accepted(Phrase("toast-wait"))


@use_case.register
async def take_back(command: commands.TakeBack | commands.TakeBackDone, work: UnitOfWork, by: Actor) -> Outcome:
    card = command.card if isinstance(command, commands.TakeBack) else None
    work.save(throwing.take_back(*await _in_bout(work, command, by), card))
    return Accepted(Phrase("toast-taken-back"))


@use_case.register
async def say_why_not(command: commands.Unplayable | commands.Unusable, work: UnitOfWork, by: Actor) -> Outcome:
    """It is always refused, with the reason."""
    table, seat = await _in_bout(work, command, by)
    if isinstance(command, commands.Unplayable):
        turns.require_playable(table, seat, command.card)
    elif command.action is Action.TAKE and seat != table.position.bout.defender:
        raise IllegalMove(Reason.NOT_DEFENDING)
    else:
        turns.act(table, Move(seat, command.action), work.config.timing, work.now)
    raise Refusal("table-changed")  # It can be used by now, but the button did not show that.


@use_case.register
async def blank(command: commands.Blank, work: UnitOfWork, by: Actor) -> Outcome:
    await _in_bout(work, command, by)
    return Accepted(Phrase("toast-blank"))


@use_case.register
async def pick(command: commands.Pick, work: UnitOfWork, by: Actor) -> Outcome:
    """Have the uses of a card offered."""
    table, seat = await _in_bout(work, command, by)
    turns.require_playable(table, seat, command.card)
    work.save(table.with_display(by.id, picked=int(command.card)))
    return Accepted(Phrase("prompt-choose", card=(command.card,)))


@use_case.register
async def start_ticking(command: commands.SeveralCards, work: UnitOfWork, by: Actor) -> Outcome:
    table, seat = await _in_bout(work, command, by)
    if not any(len(move.played) > 1 for move in throwing.view_of(table, seat).moves):
        raise Refusal("table-changed")
    work.save(table.with_display(by.id, ticked=table.seats[seat].display.ticked or ()))
    return Accepted(Phrase("prompt-select"))


@use_case.register
async def tick(command: commands.Tick | commands.Untick, work: UnitOfWork, by: Actor) -> Outcome:
    table, seat = await _in_bout(work, command, by)
    if table.seats[seat].display.ticked is None:
        raise Refusal("table-changed")
    return _tick(work, table, seat, by, command.card, only_off=isinstance(command, commands.Untick))


@use_case.register
async def stop_choosing(command: commands.BackToHand, work: UnitOfWork, by: Actor) -> Outcome:
    table, _ = await _in_bout(work, command, by)
    work.save(table.with_display(by.id, picked=None, ticked=None))
    return Accepted(Phrase("toast-nothing-played"))


@use_case.register
async def hint(command: commands.AskForHint, work: UnitOfWork, by: Actor) -> Outcome:
    table, seat = await _in_bout(work, command, by)
    if not table.solo:
        raise Refusal("hint-solo-only")
    if table.position.to_act != seat:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    view, thinker = View.of(table.position, seat), work.thinker

    async def think() -> Outcome:
        return Hinted(await thinker.hint(view))

    return Later(think)


def _play(work: UnitOfWork, table: GameTable, move: Move, by: Actor) -> Outcome:
    table = turns.act(table, move, work.config.timing, work.now)
    work.save(table.with_display(by.id, picked=None, ticked=None))
    # Or those ahead have just filled the attack. A defender's card comes back too, if a take had to follow.
    lined_up = move.action is Action.ATTACK and card_set(move.played) & table.position.hands[move.seat]
    return Accepted(Phrase("toast-lined-up" if lined_up else f"toast-{move.action}", cards=move.played))


def _kept(table: GameTable, seat: int) -> Accepted | None:
    """What to say when Done takes back cards that were lined up."""
    cards = tuple(CARDS[card] for card in table.seats[seat].answer.cards)
    return Accepted(Phrase("toast-done-instead", cards=cards)) if cards else None


def _tick(work: UnitOfWork, table: GameTable, seat: int, by: Actor, card: Card, *, only_off: bool = False) -> Outcome:
    """A ticked card is unticked, whatever its key showed. A card of another rank starts the choice afresh."""
    cards = [CARDS[each] for each in table.seats[seat].display.ticked or ()]
    if only_off or card in cards:
        cards = [other for other in cards if other != card]
    else:
        cards = sorted([card, *(other for other in cards if other.rank == card.rank)])
        turns.act(table, Move(seat, Action.ATTACK, tuple(cards)), work.config.timing, work.now)  # Raises if illegal.
    work.save(table.with_display(by.id, ticked=tuple(map(int, cards))))
    return Accepted(Phrase("toast-ticked", cards=tuple(cards)) if cards else Phrase("toast-none-ticked"))


async def _in_bout(work: UnitOfWork, command: commands.InBout, by: Actor) -> tuple[GameTable, int]:
    table, seat = await own_seat(work, command.table, by)
    if table.seats[seat].presence is Presence.LEFT:
        raise Refusal("come-back-first")
    if command.bout != table.position.round.number:
        raise Refusal("old-bout")
    return table, seat
