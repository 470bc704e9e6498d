import pytest

from bot.model import commands
from bot.model.display import LobbyPage
from bot.model.stage import Stage
from engine.cards import Card, parse_cards
from engine.moves import Action
from engine.players import Level

ID = "0123456789ab"
SEVEN = Card.parse("7s")

# Buttons with these texts are in people's chats. Add to the list, but change nothing in it.
ON_THE_WIRE = {
    "new -": commands.NewTable(),
    "solo - strong": commands.PlayComputer(Level.STRONG),
    "alone - last easy 6": commands.PlaySolo("last", Level.EASY, 6),
    "choose - perevodnoy strong 2": commands.ChooseSolo("perevodnoy", Level.STRONG, 2),
    "alone - podkidnoy normal 2v2": commands.PlaySolo("podkidnoy", Level.NORMAL, "2v2"),
    f"side {ID} first": commands.ChooseSide(ID, "first"),
    f"side {ID} random": commands.ChooseSide(ID, "random"),
    f"fill {ID}": commands.DealWithComputers(ID),
    "gpage - options": commands.GroupPage(LobbyPage.OPTIONS),
    "gset - main members_only on": commands.GroupSetting(LobbyPage.MAIN, "members_only", "on"),
    "myset - language ru": commands.MySetting("language", "ru"),
    "count - 2027-01 0 -": commands.ShowCount("2027-01", 0, "-"),
    "count - week 2 -": commands.ShowCount("week", 2, "-"),
    f"count - all 0 p{ID}": commands.ShowCount("all", 0, f"p{ID}"),
    "erase - ask": commands.Erase("ask"),
    "erase - yes": commands.Erase("yes"),
    "erase - no": commands.Erase("no"),
    "accept - 0a1b": commands.AcceptInvite("0a1b"),
    f"call {ID}": commands.CallEveryone(ID),
    f"nottoday {ID}": commands.DeclineCall(ID),
    f"nocalls {ID}": commands.StopCalls(ID),
    "callme - -1001": commands.ResumeCalls(-1001),
    f"time {ID} at 1200": commands.SetTime(ID, "at", 1200),
    f"now {ID}": commands.StartNow(ID),
    f"zone {ID} America/New_York": commands.ChooseZone(ID, "America/New_York"),
    f"relink {ID}": commands.ReplaceInvite(ID),
    f"mine {ID}": commands.MyCards(ID),
    f"join {ID}": commands.Join(ID),
    f"deal {ID}": commands.DealCards(ID),
    f"page {ID} rules": commands.TurnPage(ID, LobbyPage.RULES),
    f"page {ID} invite": commands.TurnPage(ID, LobbyPage.INVITE),
    f"page {ID} computers": commands.TurnPage(ID, LobbyPage.COMPUTERS),
    f"option {ID} deck 52": commands.SetOption(ID, "deck", "52"),
    f"add {ID} easy": commands.AddComputer(ID, Level.EASY),
    f"remove {ID} normal 2": commands.RemoveComputer(ID, Level.NORMAL, 2),
    f"move {ID} 3 attack 7s 7h 7d 7c": commands.Play(ID, 3, Action.ATTACK, parse_cards("7s 7h 7d 7c")),
    f"move {ID} 3 beat 10s 6h": commands.Play(ID, 3, Action.BEAT, parse_cards("10s 6h")),
    f"move {ID} 3 transfer 7s": commands.Play(ID, 3, Action.TRANSFER, (SEVEN,)),
    f"pass {ID} 3 2 take": commands.TakeOrDone(ID, bout=3, cards_seen=2, action=Action.TAKE),
    f"pass {ID} 3 0 done": commands.TakeOrDone(ID, bout=3, cards_seen=0, action=Action.DONE),
    f"pick {ID} 3 7s": commands.Pick(ID, 3, SEVEN),
    f"beat {ID} 3 7s": commands.BeatWithPicked(ID, 3, SEVEN),
    f"transfer {ID} 3": commands.TransferWithPicked(ID, 3),
    f"ticked {ID} 3": commands.PlayTicked(ID, 3),
    f"why {ID} 3 7s": commands.Unplayable(ID, 3, SEVEN),
    f"not {ID} 3 take": commands.Unusable(ID, 3, Action.TAKE),
    f"not {ID} 3 done": commands.Unusable(ID, 3, Action.DONE),
    f"ahead {ID} 3": commands.DoneAhead(ID, 3),
    f"wait {ID} 3": commands.Wait(ID, 3),
    f"unline {ID} 3 7s": commands.TakeBack(ID, 3, SEVEN),
    f"undone {ID} 3": commands.TakeBackDone(ID, 3),
    f"blank {ID} 3": commands.Blank(ID, 3),
    f"select {ID} 3": commands.SeveralCards(ID, 3),
    f"tick {ID} 3 7s": commands.Tick(ID, 3, SEVEN),
    f"untick {ID} 3 7s": commands.Untick(ID, 3, SEVEN),
    f"hand {ID} 3": commands.BackToHand(ID, 3),
    f"hint {ID} 3": commands.AskForHint(ID, 3),
    f"back {ID}": commands.ComeBack(ID),
    f"repost {ID}": commands.ShowHand(ID),
    f"leave {ID}": commands.Leave(ID),
    f"quit {ID} 7000000001 resign": commands.ConfirmLeave(ID, 7000000001, "resign"),
    f"quit {ID} 42 stand-in": commands.ConfirmLeave(ID, 42, "stand-in"),
    f"stay {ID} 42": commands.Stay(ID, 42),
    f"kick {ID} 42": commands.Kick(ID, 42),
    f"whom {ID}": commands.AskWhomToKick(ID),
    f"cancel {ID}": commands.Cancel(ID),
    f"chosen {ID} 42 lobby 1000": commands.KickChosen(ID, 42, Stage.LOBBY, 1000),
    f"ending {ID}": commands.AskToCancel(ID),
    f"end {ID} 42": commands.ConfirmCancel(ID, 42),
    "newwith - deck 52": commands.NewTableWith(commands.SettingChanges(deck="52")),
    "newwith - preset no-draws pace 30s": commands.NewTableWith(commands.SettingChanges(preset="no-draws", pace="30s")),
    "count - month 1 -1002000000001": commands.ShowCount("month", 1, "-1002000000001"),
    "count - tonight 0 -": commands.ShowCount("tonight", 0, "-"),
    f"chosen {ID} 42 playing 0": commands.KickChosen(ID, 42, Stage.PLAYING, 0),
    "friends - 2": commands.ShowFriends(2),
    "challenge - 7": commands.Challenge(7),
    f"anew {ID}": commands.PlayAnew(ID),
    f"again {ID}": commands.PlayAgain(ID),
    "games - -": commands.ShowGames("-"),
    f"games - {ID}": commands.ShowGames(ID),
    f"tell {ID}": commands.TellGame(ID),
    f"bouts {ID} 2": commands.TurnTelling(ID, 2),
    f"record {ID}": commands.SendRecord(ID),
    f"review {ID}": commands.AskForReview(ID),
    f"which {ID} leave 42 1000": commands.ChooseTable(ID, "leave", 42, 1000),
    f"going {ID}": commands.AskToLeave(ID),
}

JUNK = [
    *("alone - last easy 7", "alone - classic easy 2", "choose - last easy 1", "alone - last easy 4v4", f"side {ID} 2"),
    *(
        "",
        " ",
        "new",
        "join",
        "join -",
        "erase - maybe",
        "solo - perfect",
        "alone - last easy 7",
        "newwith - deck",
        "\0",
        "🃏",
    ),
    *(f"dance {ID}", f"JOIN {ID}", f"join {ID}0", f"join {ID.upper()}", f"join {ID} more", f"page {ID} secret"),
    *(f"kick {ID}", f"kick {ID} -1", f"kick {ID} 1.5", f"kick {ID} {2**63}", f"quit {ID} 42 quietly"),
    *(f"move {ID} 3 attack", f"move {ID} 3 attack 1x", f"move {ID} 3 resign 7s", f"move {ID} x attack 7s"),
    *(f"pass {ID} 3 0 resign", f"pick {ID} 3 7s 8s", f"pick {ID} 3 20"),
    *(f"say {ID} well played", f"rules {ID}", f"replay {ID}", f"watching {ID}", f"watch {ID} {ID}"),
    *(f"not {ID} 3", f"not {ID} 3 resign", f"ahead {ID}", f"unline {ID} 3", f"undone {ID} 3 7s"),
]


@pytest.mark.parametrize(("text", "button"), ON_THE_WIRE.items(), ids=list(ON_THE_WIRE))
def test_a_button_keeps_its_text_and_its_meaning(text, button):
    assert str(button) == text
    assert commands.parse(text) == button
    assert str(commands.parse(text)) == text


def test_every_button_has_its_text_listed_here():
    on_buttons = {kind for kind in commands.BY_VERB.values() if not issubclass(kind, commands.NoButton)}
    assert {type(button) for button in ON_THE_WIRE.values()} == on_buttons


def test_my_cards_on_an_old_board_opens_the_private_hand_and_hide_is_stale():
    assert commands.parse(f"peek {ID}") == commands.MyCards(ID)
    assert commands.parse(f"hide {ID}") is None


def test_no_two_commands_share_a_verb():
    verbs = [kind.verb for kind in vars(commands).values() if isinstance(kind, type) and "verb" in vars(kind)]
    assert sorted(verbs) == sorted(commands.BY_VERB.keys() - {"peek"})


def test_the_longest_move_fits_telegrams_64_bytes():
    assert len(str(commands.Play(ID, 99999, Action.ATTACK, parse_cards("7s 7h 7d 7c 8s 8h"))).encode()) <= 64


@pytest.mark.parametrize("text", JUNK)
def test_what_no_button_says_is_refused(text):
    assert commands.parse(text) is None
