"""Every move that was answered or confirmed is in its game's record, and no other was made for a person."""

from collections import Counter
from collections.abc import Iterator

from bot.tools.sandbox import Tap
from engine.cards import cards_in, parse_cards, spell
from engine.moves import Action
from engine.players.simple import lowest
from engine.view import View
from tests.soak.evidence import Evidence
from tests.soak.replay import Act, acts_in, details
from tests.soak.witness import PageMove, cards_named
from tests.support.screens import is_move, makes_a_move


def moves(run: Evidence) -> Iterator[str]:
    taps = [tap for tap in run.taps if makes_a_move(tap.data)]
    tapped = {act for tap in taps for act in _acts_of(run, tap)}
    answered = Counter(act for tap in taps if is_move(tap) for act in _acts_of(run, tap))
    on_pages = run.witness.page_moves.values()
    tapped |= {act for move in on_pages for act in _acts_on_a_page(run, move)}
    confirmed = [act for move in on_pages if move.confirmed for act in _acts_on_a_page(run, move)]
    on_a_page = set(confirmed)
    lined_up = {act for tap in taps if _lines_up(tap) for act in _acts_of(run, tap)}
    recorded: Counter[Act] = Counter()
    for table in run.games:
        for act, game, move in acts_in(table):
            recorded[act] += 1
            seat = table.seats[move.seat]
            if not seat.is_person:
                run.found["by computers"] += 1
            elif act in answered:
                run.found["answered"] += 1
            elif act in on_a_page:
                run.found["confirmed to a page"] += 1
            elif act in tapped:
                run.found["played after being lined up" if act in lined_up else "made, with the answer lost"] += 1
            elif move.action is Action.RESIGN:
                run.found["resignations"] += 1
            elif move.action is Action.DONE or move == lowest(View.of(game, move.seat)):
                run.found["by clocks and stand-ins"] += 1
            else:
                yield f"{act} was never tapped"
    # A card that was lined up is confirmed once for that, and perhaps again when it is played.
    answered.update(act for act in confirmed if act.action != Action.ATTACK or act not in answered)
    for act, times in answered.items():
        if act.action == Action.DONE and not run.tables[act.table].solo:
            # Among people it is an answer, which is a move only if the rules come to ask that seat.
            run.found["Done said among people"] += 1
        elif (times, recorded[act]) != (1, 1):
            yield f"{act} was answered {times} times and recorded {recorded[act]} times"
    if not answered:
        yield "no move was answered"
    if not confirmed:
        yield "no move was confirmed to a page"


def _acts_of(run: Evidence, tap: Tap) -> list[Act]:
    verb, id_, bout, *rest = tap.data.split()
    if verb == "pass":
        return _acts(run, id_, int(bout), tap.user_id, rest[1], int(rest[0]))
    if verb == "move":
        return _acts(run, id_, int(bout), tap.user_id, rest[0], rest[1:])
    # The key confirms a choice, which only its answer names. If that was lost, it was a card tapped in this bout.
    if is_move(tap) and tap.answer:
        cards = [spell([card]) for card in cards_in(cards_named(tap.answer.text))]
    else:
        own = (other.data for other in run.taps if other.user_id == tap.user_id)
        cards = [data.split()[-1] for data in own if data.startswith(f"pick {id_} {bout} ")]
    action = "attack" if verb == "ticked" else verb
    return [act for card in cards for act in _acts(run, id_, int(bout), tap.user_id, action, [*rest, card])]


def _acts_on_a_page(run: Evidence, move: PageMove) -> list[Act]:
    command = move.command
    what = command["cards"].split() if "cards" in command else int(command["cards_seen"])
    return _acts(run, move.table, int(command["bout"]), move.user, command["action"], what)


def _acts(run: Evidence, id_: str, bout: int, by: int, action: str, what: list[str] | int) -> list[Act]:
    """`what` is the cards, or for Take and Done how many the others had played."""
    table = run.tables.get(id_)
    user = None if by in run.witness.erased and table and not table.seats_user(by) else by
    each = [what] if isinstance(what, int) else details(action, parse_cards(" ".join(what)))
    return [Act(id_, bout, user, action, detail) for detail in each]


def _lines_up(tap: Tap) -> bool:
    return tap.answer is not None and tap.answer.text.startswith("Lined up")
