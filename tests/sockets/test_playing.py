"""Games played through the socket. Hearts are trumps in stacked deals."""

import asyncio
import json
import re

import pytest

from bot.model.results.replay import steps_of
from bot.service.background.thinking import Thinker
from tests.support.socket_page import request
from tests.support.steps import LONG_GAME, doom, lose

pytestmark = pytest.mark.sqlite_only


async def finish(world, pages):
    """Each makes the first move that their page offers, until the game is over."""

    def over():
        return all(page.state["stage"] == "finished" for page in pages)

    while await world.until(lambda: over() or any(page.moves for page in pages)) and not over():
        page = next(page for page in pages if page.moves)
        await page.ask(page.moves[0])


def events(page):
    return [event for frame in page.frames for event in frame.get("events", ())]


def names(buttons):
    return [button["name"] for button in buttons]


async def test_a_page_and_a_chat_play_one_game(world, live, stack):
    stack("6s 7d 8c", "9s 6d 7c", stock="Ac Kc 9h")
    (anna, boris), _, _ = await world.game()
    page = await live.open(anna)
    assert (page.state["title"], page.state["me"], page.state["myTurn"]) == ("Friday club", 0, True)
    assert page.state["prompt"] == "Your lead."
    assert page.state["game"]["hand"] == ["6s", "7d", "8c"]

    assert (await page.play("6s"))["ok"]
    assert page.state["game"]["pairs"] == [["6s", None]]  # The state comes before the reply.
    await world.settle()
    await boris.play("9♠")
    await world.until(lambda: page.state["game"]["bout"] == 2)

    assert [(event["kind"], event["text"]) for event in events(page)] == [
        ("deal", "The cards are dealt."),
        ("attack", "You led 6♠."),
        ("beat", "Boris beat 6♠ with 9♠."),
        ("discarded", "All beaten."),
    ]
    assert page.state["game"]["hand"] == ["7d", "8c", "Kc", "Ac", "9h"]
    assert page.state["clock"]["seat"] == 1
    assert 50 < page.state["clock"]["left"] <= page.state["clock"]["total"] == 60


async def test_three_pages_play_a_whole_game_and_are_shown_no_hidden_card(world, live):
    players, group, _ = await world.game(3, "/new perevodnoy 24")
    pages = await live.open_all(players)
    pages.append(await live.open(await world.player("Watcher"), pages[0].table))
    assert pages[-1].goodbye["code"] == 4403
    group.add(pages[-1].user)
    await pages[-1].connect()
    await finish(world, pages)

    steps = (await pages[0].ask({"do": "replay"}))["replay"]
    for page in pages:
        public = {steps[0]["trump"]}
        for frame in (frame for frame in page.frames if frame["type"] == "state"):
            public |= {card for event in frame["events"] for card in event.get("cards", ())}
            me, bout = frame["me"], frame["game"]["bout"]
            mine = set() if me is None else {c for step in steps if step["bout"] == bout for c in step["hands"][me]}
            hidden = {card for step in steps for hand in step["hands"] for card in hand} - public - mine
            assert hidden.isdisjoint(re.findall(r"\w+", json.dumps(frame)))
    [record] = await world.db.records()
    durak = record["result"]["durak"]
    assert [page.state["result"]["losers"] for page in pages] == [[] if durak is None else [durak]] * len(pages)


async def test_a_refused_card_comes_back_with_the_reason(world, live, stack):
    stack("9s 7d", "6s 10s")
    anna, boris = await live.open_all((await world.game())[0])
    await anna.play("9s")
    for command, reason in [
        ({"do": "move", "bout": "1", "action": "beat", "cards": "9s 6s"}, "6♠ does not beat 9♠"),
        ({"do": "why", "bout": "1", "card": "6s"}, "6♠ does not beat 9♠"),
        ({"do": "move", "bout": "1", "action": "beat", "cards": "9s 7d"}, "7♦ is not in your hand."),
        ({"do": "move", "bout": "1", "action": "beat", "cards": "10s"}, "That is not a move."),
        ({"do": "move", "bout": "2", "action": "beat", "cards": "9s 10s"}, "Too late: that bout is over."),
        ({"do": "pass", "bout": "1", "cards_seen": "0", "action": "take"}, "The table has just changed. Look again."),
        ({"do": "hint", "bout": "1"}, "Hints are only for games against the computer."),
        ({"do": "replay"}, "That game is not finished."),
    ]:
        reply = await boris.ask(command)
        assert (reply["ok"], reply["text"]) == (False, reason)
    assert await world.db.moves() == ["0 attack 9s"]


async def test_a_page_is_told_every_use_of_a_card_and_which_go_together(world, live, stack):
    stack("6s 6d 7c 7s 8c", "6h 9c Jc Qc")
    anna, boris = await live.open_all((await world.game(2, "/new perevodnoy"))[0])
    assert anna.state["game"]["together"] == [{"cards": ["6s", "6d"], "most": 2}, {"cards": ["7s", "7c"], "most": 2}]
    await anna.ask({"do": "move", "bout": "1", "action": "attack", "cards": "6s 6d"})
    await world.until(lambda: boris.state["myTurn"])
    uses = boris.state["game"]["uses"]
    assert list(uses) == ["6h"]
    assert [(use["label"], use.get("target")) for use in uses["6h"]] == [
        ("Beat 6♠", "6s"),
        ("Beat 6♦", "6d"),
        ("Transfer", None),
    ]
    await boris.ask(uses["6h"][2]["command"])
    assert [seat["role"] for seat in boris.state["seats"]] == ["defender", "attacker"]


async def test_answering_ahead_sends_nothing_to_anyone_else(world, live, stack):
    stack("6s 7d 8c", "9s 10c Jc", "6d Qc Kc")
    anna, boris, clara = await live.open_all((await world.game(3))[0])
    await anna.play("6s")
    await world.until(lambda: boris.state["myTurn"] and clara.state["game"]["uses"])
    before = len(anna.frames), len(boris.frames)

    await clara.play("6d")
    assert clara.state["game"]["linedUp"] == ["6d"]
    await clara.play("6d")
    await clara.press("ahead")
    await clara.press("undone")
    await clara.play("6d")
    await world.settle()
    assert (len(anna.frames), len(boris.frames)) == before

    await boris.play("9s")
    await world.until(lambda: anna.state["game"]["pairs"] == [["6s", "9s"], ["6d", None]])


async def test_talk_passes_between_page_and_chat_as_text(world, live, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await world.game()
    page = await live.open(anna)
    assert (await page.ask({"do": "say", "text": "<b>good\u202e luck</b>"}))["ok"]
    await boris.say("thanks")
    assert "Anna: <b>good luck</b>" in boris.hand.text
    assert [line["text"] for line in page.state["talk"]["lines"]] == ["<b>good luck</b>", "thanks"]

    assert (await page.ask({"do": "say", "text": "you too"}))["ok"]
    for text, reason in [("6 of spades", "reads as a card"), ("o" * 101, "100 characters"), ("again", "Not so fast")]:
        assert reason in (await page.ask({"do": "say", "text": text}))["text"]
    await page.press("myset")
    assert page.state["talk"] is None
    await page.press("myset")
    assert page.state["talk"]["lines"][-1]["text"] == "you too"


async def test_resigning_asks_first(world, live, stack):
    stack(*LONG_GAME[:2])
    anna = await live.open((await world.game())[0][0])
    question = await anna.press("going")
    assert (question["text"], anna.state["stage"]) == (
        "Anna, resign the game at Friday club? You will be the durak.",
        "playing",
    )
    await anna.ask(question["choices"][0]["command"])
    assert anna.state["result"]["verdict"] == "You resigned, and are the durak."
    assert anna.state["details"] == [{"kind": "cards", "runs": ["Left with: 6♠ 7♦ 8♣ 9♠ 10♦ J♣"]}]  # No series yet.


async def test_a_deal_from_the_page_tells_whoever_it_left_out(world, live, stack):
    doom(stack, 3, loser=1)
    players, _, _ = await world.game(3)
    pages = await live.open_all(players)
    await finish(world, pages)
    await pages[0].press("again")
    await world.until(lambda: pages[1].state["stage"] == "lobby")
    await pages[1].press("join")
    await world.until(lambda: "deal" in names(pages[0].state["buttons"]))
    await pages[0].press("deal")
    await world.settle()
    assert [seat["name"] for seat in pages[1].state["seats"]] == ["Anna", "Boris"]
    assert "has started without you" in players[2].sees()[-1].text


async def test_players_vote_from_their_pages(world, live, stack):
    stack(*LONG_GAME)
    players, _, _ = await world.game(3)
    anna, boris, clara = await live.open_all(players)
    choices = (await anna.press("whom"))["choices"]
    assert [choice["label"] for choice in choices] == ["Boris", "Clara"]
    assert "1 of the 2" in (await anna.ask(choices[1]["command"]))["text"]
    await world.until(lambda: clara.state["notices"] == ["🗳 Votes to remove Clara: 1 of 2."])
    assert "kick" not in names(clara.state["buttons"])

    await boris.press("kick")
    assert await clara.closed() == 4403
    assert clara.goodbye["text"] == "You were removed from this game."
    assert (await clara.connect()).goodbye["code"] == 4403

    await anna.press("ending")
    await world.until(lambda: "cancel" in names(boris.state["buttons"]))
    await boris.press("cancel")
    await world.until(lambda: anna.state["stage"] == "closed")
    assert anna.state["prompt"] == "The game at Friday club was cancelled, and is not counted."


async def test_a_stand_in_gives_the_seat_back(world, live, stack):
    stack(*LONG_GAME)
    *_, clara = await live.open_all((await world.game(3))[0])
    await clara.ask((await clara.press("going"))["choices"][0]["command"])
    await live.pages[0].play("6s")
    await world.until(lambda: clara.state["game"]["pairs"])
    assert (clara.state["seats"][2]["standIn"], names(clara.state["buttons"])) == (True, ["back"])
    await clara.press("back")
    assert not clara.state["seats"][2]["standIn"]


async def test_alone_against_a_computer_there_are_hints_and_no_clock(world, live, stack):
    stack("6s 7s 8s", "Js Qs Ks", leader=1)
    anna = await world.player("Anna", language="ru")
    welcome = anna.sees()[-1]
    await anna.press(welcome, welcome.buttons[0])
    page = await live.open(anna)
    assert (page.state["language"], page.state["clock"], page.state["talk"]) == ("ru", None, None)
    hint = await page.press("hint")
    assert set(hint["cards"]) <= set(page.state["game"]["hand"])
    assert any(rank in hint["text"] for rank in "ВДК")
    assert "козыр" in str((await page.press("rules"))["menu"])


async def test_a_finished_game_is_replayed_with_its_turning_point_long_after(world, live, stack):
    (anna, boris), group = await world.club()
    await lose(world, stack, [anna, boris], group, anna)
    stack("6s Ah", "7s")
    await world.deal([anna, boris], group)
    table = (await live.open(anna)).table
    await live.pages[0].play("6s")
    await world.settle()
    await boris.play("7♠")
    assert anna.sees()[-1].button("Replay").web_app
    await world.pass_time(3601)  # Its talk ends.
    await world.pass_time(120)

    async def pruned():
        return not await world.db.sql("SELECT 1 FROM tables")

    await world.until(pruned)
    page = await live.open(anna, table)
    assert (page.state["title"], page.state["pastGame"]["reviewable"]) == ("Friday club", True)
    assert [line["durak"] for line in page.state["details"][-1]["lines"]] == [2, 0]
    steps = (await page.ask({"do": "replay"}))["replay"]
    assert [step["hands"] for step in steps] == [[["6s", "Ah"], ["7s"]], [["Ah"], ["7s"]], [["Ah"], []]]
    assert [[event["kind"] for event in step["events"]] for step in steps] == [
        ["deal"],
        ["attack"],
        ["beat", "discarded"],
    ]
    assert (await page.ask({"do": "review"}))["text"] == "Solving the endgame…"
    review = await world.until(lambda: next((frame for frame in page.frames if frame["type"] == "review"), None))
    assert review["turningPoint"] == 0
    assert "play A♥" in review["text"]
    assert not (await (await live.open(boris, table)).ask({"do": "review"}))["ok"]


async def test_four_pages_that_ask_together_share_one_review(world, live, stack, monkeypatch):
    searches, all_have_asked = [], asyncio.Event()

    async def counted(*arguments, search=Thinker._run):
        searches.append(await all_have_asked.wait())
        return await search(*arguments)

    stack("6s Ah", "7s")
    (anna, boris), _, _ = await world.game()
    await anna.play("6♠")
    await boris.play("7♠")
    pages = await live.open_all([anna] * 4)
    monkeypatch.setattr(Thinker, "_run", counted)
    await asyncio.gather(*(page.ask({"do": "review"}) for page in pages))
    await pages[0].ask({"do": "replay"})  # It takes its turn after all that a review does before the search.
    all_have_asked.set()
    await world.until(lambda: all(any(frame["type"] == "review" for frame in page.frames) for page in pages))
    assert len(searches) == 1


async def test_a_review_that_turns_out_to_be_impossible_says_so(world, live):
    (anna, _), _, _ = await world.game()
    await anna.resign()
    page = await live.open(anna)
    await page.ask({"do": "review"})
    review = await world.until(lambda: next((frame for frame in page.frames if frame["type"] == "review"), None))
    assert (bool(review["text"]), review["turningPoint"]) == (True, None)


async def test_a_long_replay_is_played_through_off_the_writer_and_lets_others_move(world, live, stack, monkeypatch):
    (anna, _), _, _ = await world.game()
    await anna.resign()
    stack(*LONG_GAME[:2])
    asker, other = await live.open(anna), await live.open((await world.game())[0][0])
    began, moved = asyncio.Event(), asyncio.Event()

    def endless(record):
        began.set()
        while not moved.is_set():
            yield from steps_of(record)

    monkeypatch.setattr("bot.service.play.replays.steps_of", endless)
    replay = asyncio.create_task(asker.ask({"do": "replay"}))
    await began.wait()
    assert (await other.play("6s"))["ok"]
    moved.set()
    assert (await replay)["replay"]


async def test_a_request_that_meets_a_bug_is_answered_so_that_it_is_not_sent_again(world, live, stack, monkeypatch):
    stack(*LONG_GAME[:2])
    world.expected_errors.append("A page's request at table")
    page = await live.open((await world.game())[0][0])
    with monkeypatch.context() as broken:
        broken.setattr("bot.model.play.turns.act", None)
        reply = await page.play("6s")
    assert (reply["ok"], "went wrong" in reply["text"]) == (False, True)
    assert (await page.play("6s"))["ok"]


@pytest.mark.parametrize("restart", [False, True])
async def test_a_request_that_is_sent_again_takes_effect_once(world, live, stack, restart):
    stack("6s 7d 8c", "9s 10c Jc", "6d Qc Kc")
    anna, _, clara = await live.open_all((await world.game(3))[0])
    await anna.play("6s")
    line_up = request(anna.table, {"do": "move", "bout": "1", "action": "attack", "cards": "6d"})
    await clara.send(line_up)
    await clara.play("6d")
    if restart:
        await world.stop()
        assert await clara.closed() == 1012
        await world.start(**live.settings)
    await clara.connect()
    assert (await clara.send(line_up))["ok"]
    assert clara.state["game"]["linedUp"] == []
    assert await world.db.moves() == ["0 attack 6s"]
