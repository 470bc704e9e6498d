"""What a page may send. A command is declared once, for the button that offers it and for its handler."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, TypeAlias, dataclass_transform

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter

from bot.tables.view import ID
from engine.cards import Card
from engine.rules import MAX_PLAYERS

TableId: TypeAlias = Annotated[str, Field(pattern=f"^{ID}$")]
Number: TypeAlias = Annotated[int, Field(ge=0, lt=2**31)]
CardName: TypeAlias = Annotated[str, AfterValidator(lambda text: str(Card.parse(text)))]


@dataclass_transform(frozen_default=True)
class _Frozen:
    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid", strict=True)

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, repr=False)(cls)


class Play(_Frozen):
    bout: Number
    action: Literal["attack", "beat", "transfer"]
    cards: Annotated[tuple[CardName, ...], Field(min_length=1, max_length=52)]
    do: Literal["play"] = "play"


class Why(_Frozen):
    bout: Number
    card: CardName
    do: Literal["why"] = "why"


class TakeOrDone(_Frozen):
    bout: Number
    seen: Number
    """How many cards the others had put on the table."""
    do: Literal["take", "done"]


class DoneAhead(_Frozen):
    bout: Number
    do: Literal["done-ahead"] = "done-ahead"


class TakeBack(_Frozen):
    bout: Number
    card: CardName | None
    """None takes back Done."""
    do: Literal["take-back"] = "take-back"


class Hint(_Frozen):
    bout: Number
    do: Literal["hint"] = "hint"


class Say(_Frozen):
    text: str
    do: Literal["say"] = "say"


class Leave(_Frozen):
    resigns: bool | None = None
    """What they have confirmed, if anything."""
    do: Literal["leave"] = "leave"


class Kick(_Frozen):
    seat: Annotated[int, Field(ge=0, lt=MAX_PLAYERS)] | None = None
    do: Literal["kick"] = "kick"


class Cancel(_Frozen):
    confirmed: bool = False
    do: Literal["cancel"] = "cancel"


class Watch(_Frozen):
    table: TableId | None = None
    do: Literal["watch"] = "watch"


class Simple(_Frozen):
    do: Literal["come-back", "mute", "unmute", "rules", "join", "deal", "play-again", "replay", "review"]


Move: TypeAlias = Play | Why | TakeOrDone | DoneAhead | TakeBack | Hint
Command: TypeAlias = Move | Say | Leave | Kick | Cancel | Watch | Simple


class Hello(_Frozen):
    initData: str
    table: str | None
    visible: bool
    type: Literal["hello"] = "hello"


class Beat(_Frozen):
    visible: bool
    type: Literal["beat"] = "beat"


class Request(_Frozen):
    id: Annotated[str, Field(pattern="^[0-9A-Za-z]{8,32}$")]
    table: TableId
    command: Annotated[Command, Field(discriminator="do")]
    type: Literal["request"] = "request"


Frame: TypeAlias = Hello | Beat | Request
_FRAME: TypeAdapter[Frame] = TypeAdapter(Annotated[Frame, Field(discriminator="type")])


def parse(text: str) -> Frame | None:
    try:
        return _FRAME.validate_json(text)
    except ValueError:  # It quotes the frame, so it goes no further.
        return None
