"""The commands that a page may send, and their form in its frames."""

from bot.model import commands
from bot.model.commands import Command

PAGE_COMMANDS = (
    *(commands.Play, commands.TakeOrDone, commands.DoneAhead, commands.Wait, commands.TakeBack, commands.TakeBackDone),
    *(commands.Unplayable, commands.AskForHint, commands.ComeBack, commands.Say, commands.MySetting),
    *(commands.Join, commands.DealCards, commands.PlayAgain, commands.AskToLeave, commands.ConfirmLeave),
    *(commands.Kick, commands.AskWhomToKick, commands.KickChosen),
    *(commands.Cancel, commands.AskToCancel, commands.ConfirmCancel),
    *(commands.ShowTableRules, commands.AskForReplay, commands.AskForReview, commands.AskWhichToWatch, commands.Watch),
)
"""The others act on a chat."""


def encoded(command: Command) -> dict[str, str]:
    """For the page to send back. The request names the table."""
    return {"do": command.verb} | {name: word for name, word in command.words().items() if name != "table"}


def decoded(words: dict[str, str], table: str) -> Command | None:
    command = commands.from_words(words.get("do", ""), words | {"table": table})
    return command if isinstance(command, PAGE_COMMANDS) and words.keys() == encoded(command).keys() else None
