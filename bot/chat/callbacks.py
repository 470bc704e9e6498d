"""Each button's data, declared once for both its keyboard and its handler.

On the wire it is the verb and then the fields in order, with spaces between. A button that names no table has "-" in
that place. Buttons stay in chats for years, so the text of an existing one must keep its meaning.
"""

from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, TypeAlias, dataclass_transform

from pydantic import Field, PlainValidator, TypeAdapter

from bot.tables.display import Page
from bot.tables.seat import ComputerLevel
from bot.tables.stage import Stage
from bot.tables.stats import Period
from bot.tables.view import ID
from engine.cards import Card, parse_cards, spell
from engine.moves import Action
from engine.players import Level

Id: TypeAlias = Annotated[str, Field(pattern=f"^{ID}$")]
Number: TypeAlias = Annotated[int, Field(ge=0, lt=2**62)]
OneCard: TypeAlias = Annotated[Card, PlainValidator(Card.parse)]
Cards: TypeAlias = Annotated[tuple[Card, ...], PlainValidator(parse_cards)]

BY_VERB: dict[str, type["Callback"]] = {}


@dataclass_transform(frozen_default=True)
class Callback:
    verb: ClassVar[str]
    field_names: ClassVar[list[str]]

    def __init_subclass__(cls, verb: str = "") -> None:
        record: Any = dataclass(frozen=True, repr=False)(cls)
        cls.field_names = [field.name for field in fields(record)]
        if verb:
            cls.verb, BY_VERB[verb] = verb, cls

    def __str__(self) -> str:
        words = [spell(value) if isinstance(value, tuple) else str(value) for value in vars(self).values()]
        return " ".join([self.verb, *words] if isinstance(self, AtTable) else [self.verb, "-", *words])


def parse(data: str) -> Callback | None:
    """Clients can send anything. None if no button of ours says this."""
    verb, _, rest = data.partition(" ")
    if (kind := BY_VERB.get(verb)) is None:
        return None
    names = kind.field_names if issubclass(kind, AtTable) else ["-", *kind.field_names]
    try:
        return _reader(verb).validate_python(dict(zip(names, rest.split(maxsplit=len(names) - 1), strict=True)))
    except ValueError:
        return None


@cache
def _reader(verb: str) -> TypeAdapter[Callback]:
    return TypeAdapter(BY_VERB[verb])


class AtTable(Callback):
    table: Id


class OnHand(AtTable):
    """For a player's own seat. Pressing one brings them back if they were away."""


class InBout(OnHand):
    bout: Number


# fmt: off
# Outside any table.
class NewTable(Callback, verb="new"): ...
class NewTableWith(Callback, verb="newwith"):
    rules: str
class PlayComputer(Callback, verb="solo"):
    level: ComputerLevel
class GroupPage(Callback, verb="gpage"):
    page: Page
class GroupSetting(Callback, verb="gset"):
    page: Page
    key: str
    word: str
class MySetting(Callback, verb="myset"):
    key: str
    word: str
class ShowCount(Callback, verb="count"):
    period: Period
    page: Number
    club: Annotated[str, Field(pattern="^(-[0-9]{0,19}|p[0-9a-f]{12})$")]  # In private; "-" for all of mine.
class AcceptInvite(Callback, verb="accept"):
    token: str
class Erase(Callback, verb="erase"):
    step: Literal["ask", "yes", "no"]

# The lobby.
class Join(AtTable, verb="join"): ...
class Deal(AtTable, verb="deal"): ...
class ReplaceInvite(AtTable, verb="relink"): ...
class TurnPage(AtTable, verb="page"):
    page: Page
class SetOption(AtTable, verb="option"):
    key: str
    word: str
class AddComputer(AtTable, verb="add"):
    level: ComputerLevel
class RemoveComputer(AtTable, verb="remove"):
    level: Level
    number: Number

# The hand.
class Play(InBout, verb="move"):
    action: Literal[Action.ATTACK, Action.BEAT, Action.TRANSFER]
    cards: Cards
class TakeOrDone(InBout, verb="pass"):
    cards_seen: Number
    action: Literal[Action.TAKE, Action.DONE]
class Pick(InBout, verb="pick"):
    card: OneCard
class Unplayable(InBout, verb="why"):
    card: OneCard
class Unusable(InBout, verb="not"):
    action: Literal[Action.TAKE, Action.DONE]
class DoneAhead(InBout, verb="ahead"): ...
class TakeBack(InBout, verb="unline"):
    card: OneCard
class TakeBackDone(InBout, verb="undone"): ...
class Blank(InBout, verb="blank"): ...
class SeveralCards(InBout, verb="select"): ...
class Tick(InBout, verb="tick"):
    card: OneCard
class Untick(InBout, verb="untick"):
    card: OneCard
class BackToHand(InBout, verb="hand"): ...
class Hint(InBout, verb="hint"): ...
class ComeBack(OnHand, verb="back"): ...
class ShowHand(OnHand, verb="repost"): ...
class MyCards(OnHand, verb="peek"): ...
class MyCardsHere(AtTable, verb="mine"): ...
class Hide(OnHand, verb="hide"): ...

# Leaving, kicking and cancelling.
class Leave(AtTable, verb="leave"): ...
class ConfirmLeave(AtTable, verb="quit"):
    user: Number
    way: Literal["resign", "stand-in"]
class Stay(AtTable, verb="stay"):
    user: Number
class Kick(AtTable, verb="kick"):
    user: Number
class AskWhomToKick(AtTable, verb="whom"): ...
class KickChosen(AtTable, verb="chosen"):
    user: Number
    asked_in: Stage
    asked_at: Number
class Cancel(AtTable, verb="cancel"): ...
class AskToCancel(AtTable, verb="ending"): ...
class ConfirmCancel(AtTable, verb="end"):
    user: Number

# After the game.
class PlayAgain(AtTable, verb="again"): ...
class Review(AtTable, verb="review"): ...
# fmt: on
