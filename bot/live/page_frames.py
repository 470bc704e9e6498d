"""What a page may send."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, TypeAlias, dataclass_transform

from pydantic import ConfigDict, Field, TypeAdapter

from bot.live.page_commands import decoded
from bot.model.commands import Command, TableId


@dataclass_transform(frozen_default=True)
class _Frozen:
    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid", strict=True)

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, repr=False)(cls)


class Hello(_Frozen):
    initData: str
    table: str | None
    type: Literal["hello"] = "hello"


class Heartbeat(_Frozen):
    here: bool | None
    type: Literal["beat"] = "beat"


class _RawRequest(_Frozen):
    id: Annotated[str, Field(pattern="^[0-9A-Za-z]{8,32}$")]
    table: TableId | None
    command: dict[str, str]
    type: Literal["request"] = "request"


class Request(_Frozen):
    id: str
    table: str | None
    command: Command


Frame: TypeAlias = Hello | Heartbeat | Request
_FRAME: TypeAdapter[Hello | Heartbeat | _RawRequest] = TypeAdapter(
    Annotated[Hello | Heartbeat | _RawRequest, Field(discriminator="type")]
)


def parse(text: str) -> Frame | None:
    try:
        frame = _FRAME.validate_json(text)
    except ValueError:  # It quotes the frame, so it goes no further.
        return None
    if not isinstance(frame, _RawRequest):
        return frame
    command = decoded(frame.command, frame.table)
    return Request(frame.id, frame.table, command) if command else None
