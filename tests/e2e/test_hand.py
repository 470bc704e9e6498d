"""The private message that a player plays from."""

import copy

import pytest

from engine.cards import deck, spell
from tests.support.player import Player
from tests.support.screens import labels, lit
from tests.support.steps import LONG_GAME
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only


async def test_cards_are_sorted_with_trumps_last_and_only_playable_ones_stand_out(world, stack):
    stack("7s Kd", "6h Ad 8s 6s Qs")
    (anna, boris), _, _ = await world.game()
    assert (anna.playable, boris.playable) == (["7♠", "K♦"], [])
    assert labels(anna.hand) == [*anna.cards, "·", "·"]
    assert lit(anna.hand) == anna.cards
    await anna.play("7♠")

    assert labels(boris.hand) == ["6♠", "8♠", "Q♠", "A♦", "6♥", "Take", "·"]
    assert lit(boris.hand) == ["8♠", "Q♠", "6♥", "Take"]
    assert "7♠ ← ?" in boris.hand.text
    assert (labels(anna.hand), lit(anna.hand)) == (["·", "K♦", "·", "Done"], [])


async def test_the_hand_is_one_message_edited_in_place(world, stack):
    stack(*LONG_GAME[:2], stock="Ks Kd Kc As Ad 9h")
    players, _, _ = await world.game()
    hands, sent = [player.hand for player in players], world.sandbox.sent.copy()
    await play(players, moves=6, how=Player.move_at_random)
    await world.settle()

    assert [player.hands for player in players] == [[hand] for hand in hands]
    assert world.sandbox.sent == sent


async def test_a_refusal_gives_its_reason_and_changes_nothing(world, stack):
    stack("7d 7c Ks", "8s 9d Qc")
    (anna, boris), _, _ = await world.game()
    assert await boris.play("8♠") == "It is not your turn."
    await anna.play("7♦")
    shown = world.everything_shown()

    assert await boris.play("8♠") == "8♠ does not beat 7♦"
    assert world.everything_shown() == shown
    assert await boris.play("9♦") == "Beaten with 9♦"
    assert await anna.play("K♠") == "K♠ matches no rank on the table."
    assert lit(anna.hand) == ["7♣", "Done"]


async def test_a_card_that_can_beat_either_of_two_asks_which(world, stack):
    stack("7s 7d Kc", "6h 8s Qc")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠+7♦")
    await boris.play("6♥")
    assert {"Beat 7♠", "Beat 7♦"} <= set(labels(boris.hand))
    await boris.play("Back")
    assert labels(boris.hand) == ["8♠", "Q♣", "6♥", "Take", "·"]
    await boris.play("6♥", "Beat 7♦", "8♠")

    assert await world.db.moves() == ["0 attack 7s 7d", "1 beat 7d 6h", "1 beat 7s 8s"]


@pytest.mark.parametrize(("use", "move"), [("Transfer", "1 transfer 7h"), ("Beat 7♠", "1 beat 7s 7h")])
async def test_a_trump_of_the_same_rank_asks_whether_to_beat_or_transfer(world, stack, use, move):
    stack("7s Kc Kd", "7h Qc Qd")
    (anna, boris), _, _ = await world.game(command="/new perevodnoy")
    await anna.play("7♠")
    await boris.play("7♥", use)
    assert (await world.db.moves())[1:] == [move]


async def test_a_card_that_can_only_transfer_does_so_in_one_tap(world, stack):
    stack("7s Kc Kd", "7d Qc Qd")
    (anna, boris), _, _ = await world.game(command="/new perevodnoy")
    await anna.play("7♠")
    assert await boris.play("7♦") == "Transferred with 7♦"
    assert "🛡 You" in anna.hand.text


async def test_selection_mode_reaches_a_set_that_has_no_shortcut(world, stack):
    stack("7s 7d 7c 7h Kc", LONG_GAME[0].replace("7d", "Qd"))
    (anna, _), _, _ = await world.game()
    assert [label for label in labels(anna.hand) if "+" in label] == ["7♠+7♦+7♣"]
    assert await anna.play("Several", "K♣", "7♠", "7♦", "7♥") == "Ticked: 7♠ 7♥ 7♦"

    assert await world.db.moves() == []
    assert [button.label for button in anna.hand.buttons if button.style == "primary"][1:] == ["7♠", "7♦", "7♥"]
    await anna.play("7♦", "Play 7♠ 7♥")
    assert await world.db.moves() == ["0 attack 7s 7h"]


async def test_no_more_cards_are_ticked_than_the_attack_can_hold(world, stack):
    stack("7s 7d 7c Kc", "8s Qc")
    (anna, _), _, _ = await world.game()

    assert await anna.play("Several", "7♠", "7♦", "7♣") == "The attack cannot hold that many cards."
    await anna.play("Play")
    assert await world.db.moves() == ["0 attack 7s 7d"]


async def test_a_key_that_is_of_no_use_is_blank_and_says_why(world, stack):
    stack("7s 7d Kc", "8s Qc Qd")
    (anna, _), _, _ = await world.game()
    take, done = anna.hand.keyboard[-1]

    assert lit(anna.hand) == ["7♠+7♦", *anna.cards]
    assert (take.label, await anna.play(take)) == ("·", "You are not defending now.")
    assert (done.label, await anna.play(done)) == ("·", "It is your lead: play a card.")


async def test_a_hand_of_forty_cards_fits_a_phone_and_plays(world, stack):
    cards = deck(52)
    stack(spell(cards[:40]), spell(cards[40:]))
    (anna, boris), group = await world.club(admin=0)
    await anna.say("/settings deck 52", group)
    await world.deal([anna, boris], group)

    assert len(anna.cards) == 40
    assert max(map(len, anna.hand.keyboard)) <= 6
    assert await anna.play("J♥") == "You played J♥"


async def test_a_played_card_leaves_a_blank_until_the_bout_ends(world, stack):
    stack("7s 7d Kc", "8s Qc Qd")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠")
    await boris.play("8♠")
    assert labels(anna.hand) == ["·", "7♦", "K♣", "·", "Done"]
    assert await anna.play(anna.hand.buttons[0]) == "That card is on the table already."
    await anna.play("Done")
    assert labels(anna.hand) == ["7♦", "K♣", "·", "·"]


async def test_the_last_bout_stays_until_the_next_lead_is_answered(world, stack):
    stack("7s Ad Kc Kd", "8s Qc Jd 6d")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠")
    await boris.play("8♠", "Q♣")
    assert "All beaten.\n7♠ ← 8♠\n" in anna.hand.text
    await anna.play("K♣")
    assert "7♠" not in anna.hand.text + boris.hand.text


async def test_a_button_from_an_earlier_bout_is_refused_even_if_its_move_is_legal_now(world, stack):
    stack("7s Kc Kd", "6d 6c Qd")
    (anna, boris), _, _ = await world.game()
    stale = anna.hand.button("K♣")
    await anna.play("7♠")
    await boris.play("Take")

    assert "K♣" in anna.playable
    assert await anna.play(stale) == "Too late: that bout is over."


async def test_take_is_refused_once_more_cards_lie_there_than_its_screen_showed(world, stack):
    stack("7s 7d Kc", "8s Qc Qd")
    (anna, boris), _, _ = await world.game()
    await anna.play("7♠")
    stale = boris.hand.button("Take")
    await boris.play("8♠")
    await anna.play("7♦")

    assert "just changed" in await boris.play(stale)
    assert await boris.play("Take") == "You take"


async def test_a_card_shown_as_unplayable_is_not_played_by_a_late_tap(world, stack):
    stack("7s Kc", "8s Qc")
    (anna, boris), _, _ = await world.game()
    stale = boris.hand.button("8♠")
    await anna.play("7♠")

    assert "just changed" in await boris.play(stale)
    assert await world.db.moves() == ["0 attack 7s"]


async def test_the_buttons_of_a_finished_game_do_nothing_to_the_next(world, stack):
    stack("7s", "10s")
    (anna, boris), _, _ = await world.game()
    old = copy.copy(anna.hand)
    await anna.play("7♠")
    await boris.play("10♠")
    await anna.press(anna.sees()[-1], "Play again")
    await boris.press(boris.sees()[-1], "Join")

    assert "closed" in await anna.press(old, "7♠")
    assert await world.db.moves() == []


async def test_only_a_seats_owner_plays_it_or_sees_its_cards(world, stack):
    stack("7s Kc", "8s Qc")
    (anna, boris), group, board = await world.game()
    clara = await world.player("Clara")
    group.add(clara.user)
    lead = anna.hand.button("7♠").data

    assert await boris.forge(boris.hand, lead) == "It is not your turn."
    assert await clara.forge(board, lead) == "You are not playing at this table."
    assert await clara.forge(clara.sees()[0], lead) == "You are not playing at this table."
    assert await clara.press(board, "My cards") == "You are not playing at this table."
    assert await world.db.moves() == []


async def test_a_made_up_button_gets_a_reason_and_changes_nothing(world, stack):
    stack("7s Kc", "8s Qc")
    (anna, _), _, board = await world.game()
    table = anna.hand.button("7♠").data.split()[1]
    endings = [
        "",
        "1",
        "-1",
        "1 zz",
        "9" * 30,
        "1 attack",
        "1 attack 8s",
        "1 attack 7s 7s",
        "1 resign",
        "1 0 resign",
    ]
    made_up = ["", " ", "\0", "move", "move 0123456789ab 1 attack 7s", "again 0123456789ab", "solo - lowest"]
    verbs = ("move", "pass", "tick", "pick", "not", "ahead", "unline", "undone", "beat", "transfer", "ticked")
    made_up += [f"{verb} {table} {ending}" for verb in verbs for ending in endings]
    made_up += [
        f"{verb} {table} 1 x"
        for verb in ("join", "deal", "page", "option", "add", "remove", "hint", "select", "quit", "stay")
    ]
    made_up += [f"{verb} {table} 1 x" for verb in ("kick", "again", "review", "gpage", "gset", "myset", "erase")]
    shown = world.everything_shown()

    for message in (anna.hand, board):
        for tap in [anna.user.press_data(message, data) for data in made_up]:
            assert (await tap.answered(20)).text
    await world.settle()

    assert world.everything_shown() == shown
    assert await world.db.moves() == []


@pytest.mark.parametrize("command", ["/hand", "/table", "/start hand"])
async def test_a_hand_is_posted_afresh_on_request_and_the_old_one_goes(world, command):
    (anna, _), _, _ = await world.game()
    old = anna.hand
    [new] = await anna.say(command)
    assert (anna.hands, old.deleted, new.text) == ([new], True, old.text)


async def test_my_cards_brings_up_the_hand(world):
    (anna, _), _, board = await world.game()
    old = anna.hand
    assert await anna.follow((await anna.tap(board, "My cards")).url) is anna.hand is not old


async def test_a_deleted_hand_is_posted_again(world, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await world.game()
    boris.user.delete(boris.hand)
    await anna.play("6♠")
    assert boris.playable == ["8♠", "J♠"]


async def test_a_hand_that_scrolled_away_is_posted_again_on_its_turn(world, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await world.game()
    await boris.ask("/rules")
    assert boris.sees()[-1] is not boris.hand
    await anna.play("6♠")
    assert boris.hands == boris.sees()[-1:]
