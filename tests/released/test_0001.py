"""What commit 5c61034 stored at revision 0001 plays on, judged only by what players see.

That commit wrote `0001/` by playing against the sandbox. Every stored field is off its default somewhere, and every
verb is on a button. Olga runs all the groups and plays in none. Hearts are trumps, but for Pavel.

Friday club   Three games yesterday (Lev has erased himself since, and Kira was kicked), and two today, one a draw.
              In Perevodnoy Anna has led 6♠, and Boris, with My cards open, has picked 6♥. Clara has voted to cancel,
              and is being asked whether to leave. The board, a picture, was deleted once and posted again.
Card forum    Every setting is changed. In Evening Dima has ticked two cards against Elena, who chose Russian.
              Morning's lobby shows its options; Fedor opened it and Galya pressed Join, and neither started the bot.
Night owls    Hugo has timed out once, and is reminded to throw in against Maya. Ivan blocked the bot, Jana left,
              Kira was kicked, and Lev's seat is erased. Hugo and Maya have voted to remove Ivan.
Дача          Ukrainian. Yuri lost a game before the upgrade to a supergroup, and Vera's lobby shows its rules.
Private       Rita and Sasha's lobby with three computers, Rita's rematch that expects Timur, Nina and Oleg both away,
              Pavel's lost game and his next against the computer, and Yuri's damaged lobby, which was set aside.
Unsent        The end of Lunch break's game, Quiet corner's expired lobby and its next, Egor's cancelled lobby, and six
              replies. Olga's /settings in Quiet corner is parked, and Vera's /record is handled but comes again.
"""

import json
import re

import pytest

from tests.released.restore import Release
from tests.released.steps import facts, keys, play_out, redrawn, reply, tallies
from tests.support.screens import labels, results_in, seated, shows_a_game

FORUM_RULES = (
    "Perevodnoy · 52 cards · Neighbours throw in · First bout up to 5 cards · Lead one card only · Done is final · "
    "A take ends the bout · Last out is the durak · Shed matching cards · Name places too · "
    "Lowest trump always opens · 30 s a move"
)


@pytest.fixture
async def stopped(stopped_world):
    return await Release(stopped_world, "0001").restore()


@pytest.fixture
async def old(stopped):
    await stopped.start()
    return stopped


async def test_what_was_unsent_arrives_once(old):
    lunch, quiet, forum, dacha = map(old.groups.get, ("Lunch break", "Quiet corner", "Card forum", "Дача"))
    zoya, egor, vera, sasha, yuri = old["Zoya Egor Vera Sasha Yuri"]
    arrived, new_in = old.new_messages(), old.new_messages

    [result] = new_in(lunch)
    assert "Egor is the durak" in result.text
    assert "Egor took" in lunch.messages[0].text
    assert "Egor is the durak" in zoya.sees()[0].text
    lobby, *_ = egor.sees()
    assert "was closed" in lobby.text
    hand, cancelled = sorted(new_in(egor.user.chat), key=labels, reverse=True)
    assert "You are the durak" in hand.text
    assert "Nothing was counted" in cancelled.text

    assert "closed, as nobody dealt" in quiet.messages[0].text
    settings, lobby = sorted(new_in(quiet), key=seated)
    assert "24 cards" in settings.text
    assert seated(lobby) == ["Egor"]

    [rules], [link], [menu], [record] = map(new_in, (forum, dacha, sasha.user.chat, vera.user.chat))
    assert (rules.topic, rules.text.splitlines()[0]) == (old.topics["Evening"], "Durak: Podkidnoy")
    assert link.buttons[0].url.endswith("?start=privacy")
    assert "✓ English" in labels(menu)
    assert json.loads(record.document.data)["names"] == ["Vera", "Yuri"]
    question = yuri.sees()[-1]
    assert labels(question) == ["Keep it", "Yes, erase it all"]

    assert len(arrived) == 9
    assert [message.chat for message in old.sent if message.deleted] == [egor.user.chat], "his hand had scrolled away"
    shown = old.world.everything_shown()
    await old.world.stop()
    await old.start()
    assert old.world.everything_shown() == shown

    assert len(await old.world.db.sql("SELECT id FROM set_aside")) == 1
    await yuri.press(question, "Yes, erase it all")
    assert not await old.world.db.sql("SELECT id FROM set_aside")


async def test_every_table_is_drawn_again_as_it_was_left(old):
    friday, forum, owls, dacha = map(old.groups.get, ("Friday club", "Card forum", "Night owls", "Дача"))

    # The release's reminder was a message of its own. Now it heads the hand.
    hand, [reminder] = old["Hugo"].hand, [message for message in old["Hugo"].sees() if "Your move" in message.text]
    fresh = await reply(old["Hugo"], "/hand")
    assert (hand.deleted, reminder.deleted) == (True, True)
    assert (facts(fresh), keys(fresh)) == (facts(old.sent[hand]), keys(old.sent[hand]))
    assert fresh.text.startswith("⏰ Your move")
    assert re.findall(r"\d+", fresh.text.splitlines()[0]) == re.findall(r"\d+", reminder.text)
    assert "I played your cheapest card" in fresh.text

    for name in ("Clara", "Maya", "Nina", "Pavel", "Rita"):
        await redrawn(old, name, "/hand")
    assert (await redrawn(old, "Anna", "/hand")).photo
    assert "What should 6♥ do?" in (await redrawn(old, "Boris", "/hand")).text
    ticking = labels(await redrawn(old, "Dima", "/hand"))
    assert ticking[:8] == ["Play 6♠ 6♣", "‹ Back", "6♠+6♦+6♣", "✓ Several cards…", "6♠", "6♦", "6♣", "K♠"]
    assert "Card forum / Evening" in (await redrawn(old, "Elena", "/hand")).text
    assert "You left" in (await redrawn(old, "Jana", "/hand")).text
    assert "You are away" in (await redrawn(old, "Oleg", "/hand")).text
    lobby = await redrawn(old, "Sasha", "/hand")
    assert "Classic · 36 cards · 24 h a move" in lobby.text
    assert seated(lobby) == ["Rita", "Sasha", "🤖 Easy", "🤖 Rookie", "🤖 Strong"]

    assert "Votes to cancel the game: 1 of 2" in (await redrawn(old, "Olga", "/table", friday)).text
    board = await redrawn(old, "Olga", "/table", owls)
    assert re.findall(r"(\w+) 3 \(stand-in\)", board.text) == ["Ivan", "Jana", "Kira", "Player"]
    assert "Votes to remove Ivan: 2 of 2" in board.text
    await redrawn(old, "Olga", "/table", forum, thread=old.topics["Evening"])
    assert FORUM_RULES in (await redrawn(old, "Olga", "/table", forum, thread=old.topics["Morning"])).text
    assert "✓ Підкидний" in labels(await redrawn(old, "Olga", "/table", dacha))


async def test_every_kind_of_button_that_was_sent_is_understood(old):
    friday, forum, owls = map(old.groups.get, ("Friday club", "Card forum", "Night owls"))
    [which_table] = [label for label in labels(old["Rita"].sees()[-1]) if "Timur" in label]
    presses = [
        ("Anna", None, "·", "That card is on the table already."),
        ("Anna", None, "Text only", "Saved."),
        ("Boris", None, "9♦", "9♦ does not beat 6♠"),
        ("Boris", None, "‹ Back", "Nothing was played."),
        ("Boris", None, "6♥", "What should 6♥ do?"),
        ("Boris", None, "Transfer", "Transferred with 6♥"),
        ("Clara", None, "Stay", "The game goes on."),
        ("Clara", None, "Yes, leave", "You left the table."),
        ("Anna", None, "Cancel the game", "1 of the 2"),  # Clara's vote has left with her.
        ("Boris", None, "Cancel the game", "The table is closed."),
        ("Anna", friday, "Play again", "You are seated."),
        ("Dima", None, "6♦", "Ticked: "),
        ("Dima", None, "✓6♠", "Ticked: "),
        ("Hugo", None, "Show my hand", "Your hand is at the bottom of the chat."),
        ("Hugo", None, "Several cards…", "Tick the cards"),
        ("Jana", None, "I'm back", "Welcome back!"),
        ("Jana", owls, "Remove Ivan", "Ivan was removed"),
        ("Oleg", None, "Take", "You take"),
        ("Pavel", None, "Hint", "My advice: play"),
        ("Pavel", None, "Play the computer", "You have a seat there already."),
        ("Pavel", None, "Play with friends", "The table is open."),
        ("Timur", None, "Where did I go wrong?", "Solving the endgame…"),
        ("Rita", None, which_table, "Remove whom?"),
        ("Timur", None, "Join", "The cards are dealt."),
        ("Rita", None, "Remove 🤖 Strong", "The computer left."),
        ("Rita", None, "+ Normal", "A computer sat down."),
        ("Sasha", None, "Add computer", "Choose a level."),
        ("Sasha", None, "Leave", "You left the table."),
        ("Rita", None, "Deal", "The cards are dealt."),
        ("Fedor", forum, "52 cards", "24 cards"),
        ("Olga", forum, "All options ›", "Tap an option to change it."),
        ("Olga", forum, "60 s", "Saved."),
        ("Yuri", None, "Erase my data", "Please confirm."),
    ]
    pressed = {"peek", "hide"}  # In test_hand_in_the_group.py.
    for name, chat, label, toast in presses:
        assert toast in await old.press(name, label, chat), (name, label)
        pressed.add(old.message(chat or old[name].user.chat, label).button(label).data.split()[0])

    assert pressed == {button.data.split()[0] for sent in old.sent.values() for button in sent.buttons if button.data}
    await old.world.until(lambda: any("There was no way out" in message.text for message in old["Timur"].sees()))


async def test_seats_votes_and_clocks_hold(old):
    friday, forum, owls, dacha = map(old.groups.get, ("Friday club", "Card forum", "Night owls", "Дача"))

    assert "You were removed" in await old.press("Kira", "My cards", owls)
    assert "You were removed" in await old.press("Kira", "Remove Ivan", owls)
    assert "not playing" in await old.press("Lev", "My cards", owls)
    assert "no vote" in await old.press("Jana", "Remove Ivan", owls)
    assert "1 of the 2" in await old.press("Clara", "Cancel the game")
    assert "closed" in await old.press("Yuri", "Deal")

    # Where Telegram will not say who is a member, a link seats only those who came to the lobby in the group.
    forum.members_hidden = True
    [lobby] = [message for message in forum.messages if message.topic == old.topics["Morning"]]
    await old.press("Fedor", "‹ Back", forum)
    link = await old["Fedor"].invite(lobby)
    assert "for members of its group" in (await old["Dima"].follow(link)).text
    assert seated(await old["Galya"].follow(link)) == ["Galya"]
    assert (await old["Ivan"].tap(old.message(dacha, "Сісти"), "Сісти")).url, "he cannot be written to"

    [link] = re.findall(r"https://\S+", old.message(old["Timur"].user.chat, "Join").text)
    assert seated(await old["Maya"].follow(link)) == ["Rita", "Timur · not back yet", "Maya"]

    # A deleted board is posted again only once a game.
    old["Olga"].user.delete(old.message(friday, "My cards"))
    await old.press("Boris", "‹ Back")
    await old.press("Boris", "Beat 6♠")
    assert not [message for message in old.new_messages() if message.chat is friday]

    hugo = old["Hugo"]
    await old.world.pass_time(200)
    assert hugo.choices
    assert all(message in old.sent for message in hugo.sees()), "he was reminded already"
    await old.world.pass_time(101)
    assert "You are away" in hugo.hand.text
    assert "Everyone is away" in old["Nina"].hand.text


async def test_settings_and_counts_hold(stopped):
    old = stopped
    friday, forum, dacha = map(old.groups.get, ("Friday club", "Card forum", "Дача"))
    anna, elena, olga, pavel, rita, vera = old["Anna Elena Olga Pavel Rita Vera"]
    await old.start(allowed_chats=f"{friday.id},{forum.id},{dacha.former.id}")

    settings = await reply(olga, "/settings", forum)
    assert FORUM_RULES in settings.text
    assert {"✓ Text only", "Links seat members only"} <= set(labels(settings))
    assert "✓ Українська" in labels(await reply(olga, "/settings", dacha))
    assert "✓ Picture" in labels(await reply(anna, "/settings"))
    assert "✓ Русский" in labels(await reply(elena, "/settings"))
    assert "Play the computer" in labels(await reply(anna, "/start"))
    assert "only certain groups" in (await reply(pavel, "/start")).text

    all_time, series = ["Clara: 1 of 1", "Boris: 1 of 5", "Anna: 0 of 5"], ["Clara: 1 of 1", "Anna, Boris: 0 of 2"]
    assert tallies(await reply(olga, "/duraks", friday)) == all_time
    assert tallies(await reply(olga, "/duraks month", friday)) == all_time
    assert tallies(await reply(olga, "/duraks tonight", friday)) == series
    assert tallies(await reply(rita, "/duraks all")) == ["Timur: 1 of 1", "Rita: 0 of 1"]
    await vera.say("/duraks", dacha.former)  # As if sent just before the upgrade.
    assert re.findall(r"\w+: \d+ з \d+", dacha.messages[-1].text) == ["Yuri: 1 з 1", "Vera: 0 з 1"]
    assert await old.press("Yuri", "Play again", dacha.former) == "You are seated."
    assert seated(dacha.messages[0]) == ["Vera", "Yuri"]
    stats = (await reply(old["Boris"], "/stats")).text
    for line in ("Durak in 1 of 5 games", "safe in the last 4 games", "Anna: 1–0 in 5 games", "Clara: 0–1 in 1 game"):
        assert line in stats
    assert "Against the computer\n🤖 Easy: durak in 1 of 1 game" in (await reply(pavel, "/stats")).text
    assert "No finished games" in (await reply(old["Kira"], "/stats")).text
    assert "finished games (0) and at open tables (0)" in (await reply(old["Lev"], "/privacy")).text
    record = json.loads((await reply(anna, "/record")).document.data)
    assert (record["names"], record["moves"]) == (["Anna", "Boris"], ["0 attack 6s", "1 beat 6s 7s"])


async def test_games_are_played_to_their_end_in_the_same_messages_and_counted(old):
    friday, forum, owls = map(old.groups.get, ("Friday club", "Card forum", "Night owls"))
    players = old["Anna Boris Clara Dima Elena Hugo Maya Nina Oleg Pavel"]
    boards = [message for group in (friday, forum, owls) for message in group.messages if "My cards" in labels(message)]
    hands = {player.name: player.hand for player in players}
    unsent = old.new_messages()

    await old.press("Boris", "Transfer")
    await old.press("Dima", "Play 6♠ 6♣")
    await old.press("Hugo", "7♦+7♣")
    await old.press("Oleg", "I'm back")
    await old.press("Nina", "I'm back")
    await play_out(old.world, players)

    assert not any(board.deleted or board.buttons or shows_a_game(board) for board in boards)
    results = [results_in(board.chat)[-1] for board in boards]
    assert [re.findall(r"🃏 (?:The stand-in for )?(\w+)", each.text) for each in results] == [
        ["Boris"],
        ["Dima"],
        ["Ivan"],
    ]
    # Clara's hand had scrolled away, and at the Night owls' slow pace a turn brings a fresh one.
    assert [name for name, hand in hands.items() if hand.deleted] == ["Clara", "Hugo", "Maya"]
    assert not [message for message in old["Hugo"].sees() if "Your move" in message.text]
    in_friday_club = ["Clara: 1 of 2", "Boris: 1 of 3", "Anna: 0 of 3"]
    assert [(message.chat.id, tallies(message)) for message in old.new_messages() if message not in unsent] == [
        (old["Clara"].id, in_friday_club),
        (old["Hugo"].id, []),
        (old["Jana"].id, []),  # Her hand lay above her /leave.
        (old["Maya"].id, []),
        (old["Nina"].id, []),
        (old["Oleg"].id, []),
        (friday.id, in_friday_club),
        (forum.id, []),
        (owls.id, []),
    ]
    for name, chat, count in (
        ("Hugo", owls, ["Ivan: 1 of 1", "Hugo, Jana, Maya: 0 of 1"]),
        ("Nina", None, ["Oleg: 1 of 1", "Nina: 0 of 1"]),
        ("Dima", forum, ["Dima: 1 of 1", "Elena: 0 of 1"]),
    ):
        assert tallies(await reply(old[name], "/duraks tonight", chat)) == count
    all_time = ["Clara: 1 of 2", "Boris: 2 of 6", "Anna: 0 of 6"]
    assert tallies(await reply(old["Olga"], "/duraks", friday)) == all_time
    assert tallies(await reply(old["Olga"], "/duraks tonight", friday)) == in_friday_club
    stats = (await reply(old["Pavel"], "/stats")).text
    assert re.search(r"Easy: durak in 1 of 1 game.*\n🤖 Normal: durak in [01] of 1 game", stats)

    await old["Dima"].press(hands["Dima"], "Play again")
    assert "Card forum / Evening" in old["Dima"].sees()[-1].text
