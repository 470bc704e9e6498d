"""Everything that a person can ask for, declared once for buttons, typed commands and pages.

A command with a verb can be put on a button. Its data there is the verb and then the fields in order, with spaces
between; one that names no table has "-" in that place. Buttons stay in chats for years, so the data of an existing one
must keep its meaning. A page sends the same verb and fields as JSON.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, TypeAlias, dataclass_transform

from pydantic import Field, PlainValidator, TypeAdapter

from bot.model.display import LobbyPage
from bot.model.lobby.lineup import SideChoice
from bot.model.lobby.planned_time import When
from bot.model.lobby.solo import SoloRules, SoloSides
from bot.model.options import Options
from bot.model.phrase import Phrase
from bot.model.results.periods import Period
from bot.model.seat import ComputerLevel
from bot.model.stage import Stage
from bot.model.view import ID
from engine.cards import Card, parse_cards, spell
from engine.moves import Action
from engine.players import Level
from engine.rules import MAX_PLAYERS, MIN_PLAYERS


class SettingChanges(dict[str, str]):
    """Settings to change: the word for each one's value, by its key."""

    @staticmethod
    def parse(text: str) -> "SettingChanges":
        words = text.split()
        return SettingChanges(zip(words[::2], words[1::2], strict=True))

    def __str__(self) -> str:
        return " ".join(f"{key} {word}" for key, word in self.items())


TableId: TypeAlias = Annotated[str, Field(pattern=f"^{ID}$")]
Before: TypeAlias = Annotated[str, Field(pattern=f"^(-|{ID})$")]
Number: TypeAlias = Annotated[int, Field(ge=0, lt=2**62)]
Seats: TypeAlias = Annotated[int, Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)] | SoloSides
OneCard: TypeAlias = Annotated[Card, PlainValidator(Card.parse)]
Cards: TypeAlias = Annotated[tuple[Card, ...], PlainValidator(parse_cards), Field(min_length=1)]
WayToLeave: TypeAlias = Literal["resign", "stand-in", "cup"]
TypedAtTable: TypeAlias = Literal["deal", "leave", "kick", "cancel"]
"""The typed commands that may have to ask which table is meant."""

BY_VERB: dict[str, type["Command"]] = {}
EVERY_CLUB = "-"
HAND_LINK = "hand"
"""The payload of /start that brings up one's hands."""
REPLAY_LINK, RECORD_LINK = "replay_", "record_"
"""With a game's id, the payloads of /start that ask for those. The first also opens the live table on a replay."""
LATEST = "-"
"""Where a list of games starts, unless it is after a game."""
ANYONE = 0
"""Who was asked a question, if an admin posted as the group. Their taps come under their own id."""


@dataclass_transform(frozen_default=True)
class Command:
    verb: ClassVar[str]
    field_names: ClassVar[list[str]]

    def __init_subclass__(cls, verb: str = "") -> None:
        record: Any = dataclass(frozen=True, repr=False)(cls)
        cls.field_names = [field.name for field in fields(record)]
        if verb:
            cls.verb, BY_VERB[verb] = verb, cls

    def words(self) -> dict[str, str]:
        """Each field as text."""
        return {name: spell(value) if isinstance(value, tuple) else str(value) for name, value in vars(self).items()}

    def __str__(self) -> str:
        return " ".join([self.verb, *([] if isinstance(self, AtTable) else ["-"]), *self.words().values()])


def parse(data: str) -> Command | None:
    """Clients can send anything. None if no button of ours has this data."""
    verb, _, rest = data.partition(" ")
    if (kind := BY_VERB.get(verb)) is None or issubclass(kind, NoButton):
        return None
    names = kind.field_names if issubclass(kind, AtTable) else ["-", *kind.field_names]
    words = rest.split(maxsplit=len(names) - 1)
    return from_words(verb, dict(zip(names, words, strict=True))) if len(words) == len(names) else None


def from_words(verb: str, words: Mapping[str, str]) -> Command | None:
    try:
        return _reader(verb).validate_python(words) if verb in BY_VERB else None
    except ValueError:
        return None


@cache
def _reader(verb: str) -> TypeAdapter[Command]:
    return TypeAdapter(BY_VERB[verb])


class AtTable(Command):
    table: TableId


class OnHand(AtTable):
    """For a player's own seat. It is a sign of life, which brings them back if they were away."""


class InBout(OnHand):
    bout: Number


class NoButton:
    """Its verb is for pages. No message carries it, so a tap that does is forged."""


class AnswersQuestion:
    """What comes of it takes the place of the question that its button is on."""


# fmt: off
# Opening a table and sitting down.
class NewTable(Command, verb="new"): ...
class NewTableWith(Command, verb="newwith"):
    rules: Annotated[SettingChanges, PlainValidator(SettingChanges.parse)]
class NewTableTyped(Command):
    rules: SettingChanges
    left_out: str  # The words that were not understood.
    when: When | None = None
    zone: str = ""  # If they named one with the hour.
class PlayComputer(Command, verb="solo"):
    level: ComputerLevel
class PlaySolo(Command, verb="alone"):
    rules: SoloRules
    level: ComputerLevel
    seats: Seats
class ChooseSolo(Command, AnswersQuestion, verb="choose"):
    rules: SoloRules
    level: ComputerLevel
    seats: Seats
class Join(AtTable, verb="join"): ...
class ChooseSide(AtTable, verb="side"):  # It also seats them.
    side: SideChoice
class JoinHere(Command): ...
class FollowInvite(Command):
    token: str
class AcceptInvite(Command, AnswersQuestion, verb="accept"):
    token: str
class AcceptOffer(Command):  # Of a game in any chat. Its data is signed; see `chat.offer_data`.
    host: int
    language: str
    options: Options
class Start(Command): ...
class ShowStartMenu(Command, NoButton, verb="menu"): ...
class PlayAgain(AtTable, verb="again"): ...
class PlayAnew(AtTable, verb="anew"): ...  # After a cancelled game.
class Challenge(Command, verb="challenge"):
    user: Number

# Calls.
class CallEveryone(AtTable, verb="call"): ...
class CallEveryoneHere(Command): ...
class DeclineCall(AtTable, verb="nottoday"): ...
class StopCalls(AtTable, verb="nocalls"): ...
class ResumeCalls(Command, AnswersQuestion, verb="callme"):
    source: Annotated[int, Field(gt=-(2**62), lt=2**62)]

# The lobby.
class DealCards(AtTable, verb="deal"): ...
class DealWithComputers(AtTable, verb="fill"): ...  # In the free places of a partner game.
class ReplaceInvite(AtTable, verb="relink"): ...
class TurnPage(AtTable, verb="page"):
    page: LobbyPage
class SetOption(AtTable, verb="option"):
    key: str
    word: str
class AddComputer(AtTable, verb="add"):
    level: ComputerLevel
class RemoveComputer(AtTable, verb="remove"):
    level: Level
    number: Number

# A game that is set for later.
class SetTime(AtTable, verb="time"):
    part: Literal["in", "at", "on", "weekly"]
    value: Annotated[int, Field(ge=0, lt=24 * 60)]  # Minutes from now or from midnight, a weekday, or 0 or 1.
class StartNow(AtTable, verb="now"): ...
class ChooseZone(AtTable, verb="zone"):
    zone: Annotated[str, Field(pattern="^[A-Za-z_]+/[A-Za-z_]+$")]
class SetZone(Command):
    zone: str  # Empty to ask what it is.
class AnswerZone(Command):
    zone: str  # Empty if their reply to the question names none.

# The hand.
class Play(InBout, verb="move"):
    action: Literal[Action.ATTACK, Action.BEAT, Action.TRANSFER]
    cards: Cards
class TakeOrDone(InBout, verb="pass"):
    cards_seen: Number
    action: Literal[Action.TAKE, Action.DONE]
class Pick(InBout, verb="pick"):
    card: OneCard
class BeatWithPicked(InBout, verb="beat"):
    target: OneCard
class TransferWithPicked(InBout, verb="transfer"): ...
class Unplayable(InBout, verb="why"):
    card: OneCard
class Unusable(InBout, verb="not"):
    action: Literal[Action.TAKE, Action.DONE]
class DoneAhead(InBout, verb="ahead"): ...
class Wait(InBout, verb="wait"): ...
class TakeBack(InBout, verb="unline"):
    card: OneCard
class TakeBackDone(InBout, verb="undone"): ...
class Blank(InBout, verb="blank"): ...
class SeveralCards(InBout, verb="select"): ...
class Tick(InBout, verb="tick"):  # As on the hands that 0.2.0 sent. Now a card's usual key ticks it.
    card: OneCard
class Untick(InBout, verb="untick"):
    card: OneCard
class PlayTicked(InBout, verb="ticked"): ...
class BackToHand(InBout, verb="hand"): ...
class AskForHint(InBout, verb="hint"): ...
class ComeBack(OnHand, verb="back"): ...
class ShowHand(OnHand, verb="repost"): ...
class MyCards(AtTable, verb="mine"): ...
BY_VERB["peek"] = MyCards  # As on the boards that 0.2.0 sent.
class ShowHands(Command): ...
class ShowBoard(Command): ...
class Say(AtTable, NoButton, verb="say"):
    text: str
class SayAtMyTable(Command):
    text: str
    zone: str = ""  # The one that the text names, in case they have been asked for theirs.

# Leaving, kicking and cancelling.
class Leave(AtTable, verb="leave"): ...
class AskToLeave(AtTable, AnswersQuestion, verb="going"): ...
class ConfirmLeave(AtTable, AnswersQuestion, verb="quit"):
    user: Number
    way: WayToLeave
class Stay(AtTable, AnswersQuestion, verb="stay"):
    user: Number
class Kick(AtTable, verb="kick"):
    user: Number
class KickNamed(Command):
    whom: int | str  # An id, or what was typed.
class AskWhomToKick(AtTable, AnswersQuestion, verb="whom"): ...
class KickChosen(AtTable, AnswersQuestion, verb="chosen"):
    user: Number
    asked_in: Stage
    asked_at: Number
class Cancel(AtTable, verb="cancel"): ...
class AskToCancel(AtTable, AnswersQuestion, verb="ending"): ...
class ConfirmCancel(AtTable, AnswersQuestion, verb="end"):
    user: Number
class AtMyTable(Command):
    typed: TypedAtTable  # A typed command names no table.
class ChooseTable(AtTable, AnswersQuestion, verb="which"):
    typed: TypedAtTable
    user: Number
    asked_at: Number
AT_A_TABLE: dict[TypedAtTable, type[AtTable]] = {
    "deal": DealCards, "leave": AskToLeave, "kick": AskWhomToKick, "cancel": AskToCancel
}

# Looking things up.
class Unread(Command):
    read: Callable[[], Command]  # Too slow for the event loop, so the front end calls it in a thread.
class NotUnderstood(Command):
    why: Phrase
class ShowText(Command):
    name: Literal["help", "greeting", "private-only", "open-table"]
    about: str = ""
class ShowRules(Command):
    changes: SettingChanges
class ShowTableRules(AtTable, NoButton, verb="rules"): ...
class ShowCount(Command, AnswersQuestion, verb="count"):
    period: Period
    page: Number
    club: Annotated[str, Field(pattern="^(-[0-9]{0,19}|p[0-9a-f]{12})$")]  # In private, or else `EVERY_CLUB`.
class ShowTableCount(AtTable, NoButton, verb="tally"):  # That of the table's club.
    period: Period
    page: Number
class ShowFriends(Command, AnswersQuestion, verb="friends"):
    page: Number
class ShowMyStats(Command, NoButton, verb="stats"): ...
class ShowStats(Command):
    user: int = 0
    name: str = ""  # The user's; without a user, as it was typed.
class ShowGames(Command, AnswersQuestion, verb="games"):
    before: Before
class ShowTableGames(AtTable, NoButton, verb="past"):  # Those of the table's group.
    before: Before
class ShowReplay(Command): ...
class TellGame(AtTable, verb="tell"): ...
class TurnTelling(AtTable, AnswersQuestion, verb="bouts"):
    page: Number
class ShowRecord(Command): ...
class SendRecord(AtTable, verb="record"): ...
class AskForReview(AtTable, verb="review"): ...
class AskForReplay(AtTable, NoButton, verb="replay"): ...
class ShowStandings(AtTable, NoButton, verb="standings"): ...
class AskWhichToWatch(AtTable, NoButton, verb="watching"): ...
class SwitchTable(Command, NoButton, verb="switch"):
    to: TableId
class Watch(AtTable, NoButton, verb="watch"):
    game: TableId

# Settings and privacy.
class ChangeSettings(Command):
    changes: SettingChanges
class GroupPage(Command, AnswersQuestion, verb="gpage"):
    page: LobbyPage
class GroupSetting(Command, AnswersQuestion, verb="gset"):
    page: LobbyPage
    key: str
    word: str
class MySetting(Command, AnswersQuestion, verb="myset"):
    key: str
    word: str
class ShowPrivacy(Command): ...
class Erase(Command, AnswersQuestion, verb="erase"):
    step: Literal["ask", "yes", "no"]
class Admin(Command):
    order: str
    rest: str
    mentioned: int | None
# fmt: on
