"""The private message that a player plays from."""

import copy

import pytest

from engine.cards import deck, spell
from tests.e2e.club import (
    LONG_GAME,
    club,
    deal,
    everything_shown,
    follow,
    forge,
    game,
    labels,
    play,
    playable,
    press,
    say,
)

pytestmark = pytest.mark.sqlite_only


async def test_cards_are_sorted_with_trumps_last_and_only_playable_ones_stand_out(world, stack):
    stack("7s Kd", "6h Ad 8s 6s Qs")
    (anna, boris), _, _ = await game(world)
    assert (playable(anna), playable(boris)) == (["7♠", "K♦"], [])
    assert labels(anna.hand) == anna.cards
    await play(anna, "7♠")

    assert labels(boris.hand) == ["6♠", "8♠", "Q♠", "A♦", "6♥", "Take"]
    assert playable(boris) == ["8♠", "Q♠", "6♥"]
    assert "Anna led 7♠" in boris.hand.text
    assert labels(anna.hand) == ["·", "K♦"]


async def test_the_hand_is_one_message_edited_in_place(world, stack):
    stack(*LONG_GAME[:2], stock="Ks Kd Kc As Ad 9h")
    players, _, _ = await game(world)
    hands, sent = [player.hand for player in players], world.sandbox.sent.copy()
    await world.play(players, moves=6)
    await world.settle()

    assert [player.hands for player in players] == [[hand] for hand in hands]
    assert world.sandbox.sent == sent


async def test_a_refusal_gives_its_reason_and_changes_nothing(world, stack):
    stack("7d 7c Ks", "8s 9d Qc")
    (anna, boris), _, _ = await game(world)
    assert await play(boris, "8♠") == "It is not your turn."
    await play(anna, "7♦")
    shown = everything_shown(world)

    assert await play(boris, "8♠") == "8♠ does not beat 7♦"
    assert everything_shown(world) == shown
    assert await play(boris, "9♦") == "Beaten with 9♦"
    assert await play(anna, "K♠") == "K♠ matches no rank on the table."
    assert labels(anna.hand)[-1] == "Done"


async def test_a_card_that_can_beat_either_of_two_asks_which(world, stack):
    stack("7s 7d Kc", "6h 8s Qc")
    (anna, boris), _, _ = await game(world)
    await play(anna, "7♠+7♦")
    await play(boris, "6♥")
    assert {"Beat 7♠", "Beat 7♦"} <= set(labels(boris.hand))
    await play(boris, "Back")
    assert "Take" in labels(boris.hand)
    await play(boris, "6♥", "Beat 7♦", "8♠")

    assert await world.moves() == ["0 attack 7s 7d", "1 beat 7d 6h", "1 beat 7s 8s"]


@pytest.mark.parametrize(("use", "move"), [("Transfer", "1 transfer 7h"), ("Beat 7♠", "1 beat 7s 7h")])
async def test_a_trump_of_the_same_rank_asks_whether_to_beat_or_transfer(world, stack, use, move):
    stack("7s Kc Kd", "7h Qc Qd")
    (anna, boris), _, _ = await game(world, command="/new perevodnoy")
    await play(anna, "7♠")
    await play(boris, "7♥", use)
    assert (await world.moves())[1:] == [move]


async def test_a_card_that_can_only_transfer_does_so_in_one_tap(world, stack):
    stack("7s Kc Kd", "7d Qc Qd")
    (anna, boris), _, _ = await game(world, command="/new perevodnoy")
    await play(anna, "7♠")
    assert await play(boris, "7♦") == "Transferred with 7♦"
    assert "🛡 You" in anna.hand.text


async def test_selection_mode_reaches_a_set_that_has_no_shortcut(world, stack):
    stack("7s 7d 7c 7h Kc", LONG_GAME[0].replace("7d", "Qd"))
    (anna, _), _, _ = await game(world)
    assert [label for label in labels(anna.hand) if "+" in label] == ["7♠+7♦+7♣"]
    await play(anna, "Several", "7♠", "7♦", "7♥")

    assert await play(anna, "K♣") == "Cards led together must be of one rank."
    assert await world.moves() == []
    await play(anna, "✓7♦", "Play 7♠ 7♥")
    assert await world.moves() == ["0 attack 7s 7h"]


async def test_selection_mode_throws_in_several_ranks_up_to_the_limit(world, stack):
    stack("7s 7d 8d 8c Kc", "8s Qc Qd")
    (anna, boris), _, _ = await game(world)
    await play(anna, "7♠")
    await play(boris, "8♠")
    await play(anna, "Several", "7♦", "8♣")

    assert await play(anna, "8♦") == "The attack cannot hold that many cards."
    await play(anna, "Play")
    assert (await world.moves())[-1] == "0 attack 7d 8c"


async def test_a_hand_of_forty_cards_fits_a_phone_and_plays(world, stack):
    cards = deck(52)
    stack(spell(cards[:40]), spell(cards[40:]))
    (anna, boris), group = await club(world, admin=0)
    await say(anna, "/settings deck 52", group)
    await deal(world, [anna, boris], group)

    assert len(anna.cards) == 40
    assert max(map(len, anna.hand.keyboard)) <= 6
    assert await play(anna, "J♥") == "You played J♥"


async def test_a_played_card_leaves_a_blank_until_the_bout_ends(world, stack):
    stack("7s 7d Kc", "8s Qc Qd")
    (anna, boris), _, _ = await game(world)
    await play(anna, "7♠")
    await play(boris, "8♠")
    assert labels(anna.hand) == ["·", "7♦", "K♣", "Done"]
    assert await play(anna, "·") == "That card is on the table already."
    await play(anna, "Done")
    assert labels(anna.hand) == ["7♦", "K♣"]


async def test_the_last_bout_stays_until_the_next_lead_is_answered(world, stack):
    stack("7s Ad Kc Kd", "8s Qc Jd 6d")
    (anna, boris), _, _ = await game(world)
    await play(anna, "7♠")
    await play(boris, "8♠", "Q♣")
    assert "Last bout: 7♠ ← 8♠" in anna.hand.text
    assert "Boris beat off the attack.\nBoris led Q♣." in anna.hand.text
    await play(anna, "K♣")
    assert "7♠" not in anna.hand.text + boris.hand.text


async def test_a_button_from_an_earlier_bout_is_refused_even_if_its_move_is_legal_now(world, stack):
    stack("7s Kc Kd", "6d 6c Qd")
    (anna, boris), _, _ = await game(world)
    stale = anna.hand.button("K♣")
    await play(anna, "7♠")
    await play(boris, "Take")

    assert "K♣" in playable(anna)
    assert await play(anna, stale) == "That button is from an earlier bout."


async def test_take_is_refused_once_more_cards_lie_there_than_its_screen_showed(world, stack):
    stack("7s 7d Kc", "8s Qc Qd")
    (anna, boris), _, _ = await game(world)
    await play(anna, "7♠")
    stale = boris.hand.button("Take")
    await play(boris, "8♠")
    await play(anna, "7♦")

    assert "just changed" in await play(boris, stale)
    assert await play(boris, "Take") == "You take"


async def test_a_card_shown_as_unplayable_is_not_played_by_a_late_tap(world, stack):
    stack("7s Kc", "8s Qc")
    (anna, boris), _, _ = await game(world)
    stale = boris.hand.button("8♠")
    await play(anna, "7♠")

    assert "just changed" in await play(boris, stale)
    assert await world.moves() == ["0 attack 7s"]


async def test_the_buttons_of_a_finished_game_do_nothing_to_the_next(world, stack):
    stack("7s", "10s")
    (anna, boris), _, _ = await game(world)
    old = copy.copy(anna.hand)
    await play(anna, "7♠")
    await play(boris, "10♠")
    for player in (anna, boris):
        await press(player, player.sees()[-1], "Play again")

    assert "closed" in await press(anna, old, "7♠")
    assert await world.moves() == []


async def test_only_a_seats_owner_plays_it_or_sees_its_cards(world, stack):
    stack("7s Kc", "8s Qc")
    (anna, boris), group, board = await game(world)
    clara = await world.player("Clara")
    group.add(clara.user)
    lead = anna.hand.button("7♠").data

    assert await forge(boris, boris.hand, lead) == "It is not your turn."
    assert await forge(clara, board, lead) == "You are not playing at this table."
    assert await forge(clara, clara.sees()[0], lead) == "You are not playing at this table."
    assert await press(clara, board, "My cards") == "You are not playing at this table."
    assert await world.moves() == []


async def test_a_made_up_button_gets_a_reason_and_changes_nothing(world, stack):
    stack("7s Kc", "8s Qc")
    (anna, _), _, board = await game(world)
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
    made_up += [f"{verb} {table} {ending}" for verb in ("move", "pass", "tick", "pick") for ending in endings]
    made_up += [
        f"{verb} {table} 1 x"
        for verb in ("join", "deal", "page", "option", "add", "remove", "hint", "select", "quit", "stay")
    ]
    made_up += [f"{verb} {table} 1 x" for verb in ("kick", "again", "review", "gpage", "gset", "myset", "erase")]
    shown = everything_shown(world)

    for message in (anna.hand, board):
        for tap in [anna.user.press_data(message, data) for data in made_up]:
            assert (await tap.answered(20)).text
    await world.settle()

    assert everything_shown(world) == shown
    assert await world.moves() == []


@pytest.mark.parametrize("command", ["/hand", "/table", "/start hand"])
async def test_a_hand_is_posted_afresh_on_request_and_the_old_one_goes(world, command):
    (anna, _), _, _ = await game(world)
    old = anna.hand
    [new] = await say(anna, command)
    assert (anna.hands, old.deleted, new.text) == ([new], True, old.text)


async def test_the_boards_link_brings_up_the_hand(world):
    (anna, _), _, board = await game(world)
    old = anna.hand
    assert await follow(anna, board.button("Open my hand").url) is anna.hand is not old


async def test_a_deleted_hand_is_posted_again(world, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await game(world)
    boris.user.delete(boris.hand)
    await play(anna, "6♠")
    assert playable(boris) == ["8♠", "J♠"]


async def test_a_hand_that_scrolled_away_is_posted_again_on_its_turn(world, stack):
    stack(*LONG_GAME[:2])
    (anna, boris), _, _ = await game(world)
    await boris.ask("/rules")
    assert boris.sees()[-1] is not boris.hand
    await play(anna, "6♠")
    assert boris.hands == boris.sees()[-1:]
