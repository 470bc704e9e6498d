import pytest

from bot.chat import callbacks
from bot.chat.handlers.routes import BUTTONS
from bot.model.display import Page
from bot.model.stage import Stage
from engine.cards import Card, parse_cards
from engine.moves import Action
from engine.players import Level

ID = "0123456789ab"
SEVEN = Card.parse("7s")

# Buttons with these texts are in people's chats. Add to the list, but change nothing in it.
ON_THE_WIRE = {
    "new -": callbacks.NewTable(),
    "solo - strong": callbacks.PlayComputer(Level.STRONG),
    "gpage - options": callbacks.GroupPage(Page.OPTIONS),
    "gset - main members_only on": callbacks.GroupSetting(Page.MAIN, "members_only", "on"),
    "myset - language ru": callbacks.MySetting("language", "ru"),
    "count - week 2 -": callbacks.ShowCount("week", 2, "-"),
    f"count - all 0 p{ID}": callbacks.ShowCount("all", 0, f"p{ID}"),
    "erase - ask": callbacks.Erase("ask"),
    "erase - yes": callbacks.Erase("yes"),
    "erase - no": callbacks.Erase("no"),
    "accept - 0a1b": callbacks.AcceptInvite("0a1b"),
    f"relink {ID}": callbacks.ReplaceInvite(ID),
    f"mine {ID}": callbacks.MyCardsHere(ID),
    f"join {ID}": callbacks.Join(ID),
    f"deal {ID}": callbacks.Deal(ID),
    f"page {ID} rules": callbacks.TurnPage(ID, Page.RULES),
    f"page {ID} invite": callbacks.TurnPage(ID, Page.INVITE),
    f"page {ID} computers": callbacks.TurnPage(ID, Page.COMPUTERS),
    f"option {ID} deck 52": callbacks.SetOption(ID, "deck", "52"),
    f"add {ID} easy": callbacks.AddComputer(ID, Level.EASY),
    f"remove {ID} normal 2": callbacks.RemoveComputer(ID, Level.NORMAL, 2),
    f"move {ID} 3 attack 7s 7h 7d 7c": callbacks.Play(ID, 3, Action.ATTACK, parse_cards("7s 7h 7d 7c")),
    f"move {ID} 3 beat 10s 6h": callbacks.Play(ID, 3, Action.BEAT, parse_cards("10s 6h")),
    f"move {ID} 3 transfer 7s": callbacks.Play(ID, 3, Action.TRANSFER, (SEVEN,)),
    f"pass {ID} 3 2 take": callbacks.TakeOrDone(ID, bout=3, cards_seen=2, action=Action.TAKE),
    f"pass {ID} 3 0 done": callbacks.TakeOrDone(ID, bout=3, cards_seen=0, action=Action.DONE),
    f"pick {ID} 3 7s": callbacks.Pick(ID, 3, SEVEN),
    f"why {ID} 3 7s": callbacks.Unplayable(ID, 3, SEVEN),
    f"not {ID} 3 take": callbacks.Unusable(ID, 3, Action.TAKE),
    f"not {ID} 3 done": callbacks.Unusable(ID, 3, Action.DONE),
    f"ahead {ID} 3": callbacks.DoneAhead(ID, 3),
    f"unline {ID} 3 7s": callbacks.TakeBack(ID, 3, SEVEN),
    f"undone {ID} 3": callbacks.TakeBackDone(ID, 3),
    f"blank {ID} 3": callbacks.Blank(ID, 3),
    f"select {ID} 3": callbacks.SeveralCards(ID, 3),
    f"tick {ID} 3 7s": callbacks.Tick(ID, 3, SEVEN),
    f"untick {ID} 3 7s": callbacks.Untick(ID, 3, SEVEN),
    f"hand {ID} 3": callbacks.BackToHand(ID, 3),
    f"hint {ID} 3": callbacks.Hint(ID, 3),
    f"back {ID}": callbacks.ComeBack(ID),
    f"repost {ID}": callbacks.ShowHand(ID),
    f"peek {ID}": callbacks.MyCards(ID),
    f"hide {ID}": callbacks.Hide(ID),
    f"leave {ID}": callbacks.Leave(ID),
    f"quit {ID} 7000000001 resign": callbacks.ConfirmLeave(ID, 7000000001, "resign"),
    f"quit {ID} 42 stand-in": callbacks.ConfirmLeave(ID, 42, "stand-in"),
    f"stay {ID} 42": callbacks.Stay(ID, 42),
    f"kick {ID} 42": callbacks.Kick(ID, 42),
    f"whom {ID}": callbacks.AskWhomToKick(ID),
    f"cancel {ID}": callbacks.Cancel(ID),
    f"chosen {ID} 42 lobby 1000": callbacks.KickChosen(ID, 42, Stage.LOBBY, 1000),
    f"ending {ID}": callbacks.AskToCancel(ID),
    f"end {ID} 42": callbacks.ConfirmCancel(ID, 42),
    "newwith - deck 52": callbacks.NewTableWith("deck 52"),
    f"again {ID}": callbacks.PlayAgain(ID),
    f"review {ID}": callbacks.Review(ID),
}

JUNK = [
    *("", " ", "new", "join", "join -", "erase - maybe", "solo - perfect", "\0", "🃏"),
    *(f"dance {ID}", f"JOIN {ID}", f"join {ID}0", f"join {ID.upper()}", f"join {ID} more", f"page {ID} secret"),
    *(f"kick {ID}", f"kick {ID} -1", f"kick {ID} 1.5", f"kick {ID} {2**63}", f"quit {ID} 42 quietly"),
    *(f"move {ID} 3 attack", f"move {ID} 3 attack 1x", f"move {ID} 3 resign 7s", f"move {ID} x attack 7s"),
    *(f"pass {ID} 3 0 resign", f"pick {ID} 3 7s 8s", f"pick {ID} 3 20"),
    *(f"not {ID} 3", f"not {ID} 3 resign", f"ahead {ID}", f"unline {ID} 3", f"undone {ID} 3 7s"),
]


@pytest.mark.parametrize(("text", "button"), ON_THE_WIRE.items(), ids=list(ON_THE_WIRE))
def test_a_button_keeps_its_text_and_its_meaning(text, button):
    assert str(button) == text
    assert callbacks.parse(text) == button
    assert str(callbacks.parse(text)) == text


def test_every_button_has_its_text_listed_here():
    assert {type(button) for button in ON_THE_WIRE.values()} == set(callbacks.BY_VERB.values())


def test_every_button_has_a_handler_and_a_verb_of_its_own():
    assert set(BUTTONS) == set(callbacks.BY_VERB.values())


def test_the_longest_move_fits_telegrams_64_bytes():
    assert len(str(callbacks.Play(ID, 99999, Action.ATTACK, parse_cards("7s 7h 7d 7c 8s 8h"))).encode()) <= 64


@pytest.mark.parametrize("text", JUNK)
def test_what_no_button_says_is_refused(text):
    assert callbacks.parse(text) is None
