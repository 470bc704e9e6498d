"""The commands that a page may send, and their form in its frames."""

from bot.model import commands
from bot.model.commands import Command

ONLY_ASK = (
    *(commands.AskForHint, commands.AskForReplay, commands.AskForReview, commands.AskWhomToKick),
    *(commands.ShowTableRules, commands.AskWhichToWatch, commands.Watch, commands.ShowStartMenu, commands.ChooseSolo),
    *(commands.ShowTableCount, commands.ShowCount, commands.ShowFriends, commands.ShowMyStats, commands.SwitchTable),
    *(commands.ShowGames, commands.ShowTableGames),
    commands.ShowStandings,
)
"""They change nothing, and if one is sent again its answer is still wanted."""
PAGE_COMMANDS = (
    *ONLY_ASK,
    *(commands.Play, commands.TakeOrDone, commands.DoneAhead, commands.Wait, commands.TakeBack, commands.TakeBackDone),
    *(commands.Unplayable, commands.ComeBack, commands.Say, commands.MySetting, commands.SendRecord),
    *(commands.NewTable, commands.PlaySolo, commands.Join, commands.DealCards, commands.PlayAgain, commands.Challenge),
    *(commands.CallEveryone, commands.DeclineCall, commands.StopCalls, commands.PlayAnew),
    *(commands.SetOption, commands.AddComputer, commands.RemoveComputer, commands.ReplaceInvite),
    *(commands.ChooseSide, commands.DealWithComputers),
    *(commands.SetTime, commands.StartNow, commands.ChooseZone),
    *(commands.AskToLeave, commands.ConfirmLeave, commands.Kick, commands.KickChosen),
    *(commands.Cancel, commands.AskToCancel, commands.ConfirmCancel),
)
"""The others act on a chat."""


def encoded(command: Command) -> dict[str, str]:
    """For the page to send back. The request names the table."""
    return {"do": command.verb} | {name: word for name, word in command.words().items() if name != "table"}


def decoded(words: dict[str, str], table: str | None) -> Command | None:
    command = commands.from_words(words.get("do", ""), words | {"table": table or ""})
    return command if isinstance(command, PAGE_COMMANDS) and words.keys() == encoded(command).keys() else None
