"""A championship, from its first deal to its champion."""

import re

import pytest

from bot.clock import MINUTE
from bot.model.cup.championship import BREATHER
from engine.deal import Deal
from tests.e2e.cups import begin, honours, next_round, ranks, the_last_seat_loses  # noqa: F401 (a fixture)
from tests.support.screens import labels, newest
from tests.support.steps import LONG_GAME
from tests.support.turns import play, to_act

sqlite_only = pytest.mark.sqlite_only


async def test_rounds_a_final_and_a_champion_through_a_restart(world):
    players, group, standings = await begin(world, 6, "/cup 2 tables of 3")
    anna, boris, *_, fedor = players
    assert "Round 1 of 2" in anna.hand.text
    assert standings.text.splitlines()[1] == "Anna, Clara, Elena, Boris, Dima, Fedor"
    await play(players)
    assert ranks(standings) == [
        *("1. Clara — 10", "1. Dima — 10", "3. Anna — 5", "3. Boris — 5", "5. Elena — 0", "5. Fedor — 0")
    ]
    assert "Round 2 of 2 follows a 45 s break" in standings.text
    assert ranks(anna.sees()[-1]) == ranks(standings)
    assert anna.sees()[-2].text.endswith("\nClara +10 · You +5")
    assert sorted(each.text.partition("\n")[0] for each in group.messages if "+10" in each.text) == [
        "Table 1",
        "Table 2",
    ]
    await world.pass_time(BREATHER - 10)
    assert not anna.playing

    await world.stop()
    await world.start()
    sent = world.sandbox.sent[group.id]
    await next_round(world, players)
    assert world.sandbox.sent[group.id] - sent == 4  # A last board and a result for each table, as ever.
    finalists = standings.text.rpartition(": ")[2].rstrip(".").split(", ")
    assert sorted(finalists) == sorted(re.findall(r"\w\w\w+", "\n".join(ranks(standings)[:4])))

    await world.pass_time(BREATHER + 1)
    assert sorted(player.name for player in players if player.playing) == sorted(finalists)
    champion = await to_act(players)
    await play(players)
    last = anna.sees(group)[-1]
    assert f"Champion, by the final: {champion.name}!" in last.text
    assert "of the evening" in last.text
    assert all(player.sees()[-1].text.replace("🏆 Championship · Friday club\n", "") == last.text for player in players)
    assert (standings.deleted, len(ranks(last))) == (True, 6)
    assert "Championships won: 1" in (await champion.ask("/stats", group)).text
    assert "The championships that you won (1)" in (await champion.ask("/privacy")).text

    await boris.press(last, "Play again")
    assert "Championship, 2 rounds" in fedor.sees()[-1].text
    assert anna.sees(group)[-1].text.count("not back yet") == 5


@sqlite_only
async def test_a_latecomer_starts_from_nothing_and_is_not_the_durak_for_it(world):
    players, group = await world.club(4)
    anna, boris, clara, dima = players
    standings = await world.lobby([anna, boris], group, "/cup 2")
    await anna.press(standings, "Deal")
    assert await clara.press(anna.sees(group)[-1], "Join the next round") == "You are in, from the next deal."
    await play(players)
    join = standings.button("Join").data
    await world.pass_time(BREATHER + 1)
    assert labels(standings) == []
    assert "too late to join" in await dima.forge(standings, join)
    await play(players)
    assert ranks(anna.sees(group)[-1]) == ["1. Anna — 15", "2. Boris — 10", "3. Clara — 0"]


@sqlite_only
async def test_whoever_leaves_a_game_scores_nothing_and_may_come_back(world):
    players, group, standings = await begin(world, 3)
    anna, boris, _ = players
    await boris.press(await boris.ask("/leave"), "Yes, leave")
    assert "a stand-in is finishing your game" in await boris.press(standings, "Join")
    await play([anna, players[2]])
    assert ranks(standings) == ["1. Anna — 5", "2. Boris — 0 · left", "2. Clara — 0"]
    [standings] = await boris.say("/cup", group)
    await world.pass_time(BREATHER + 1)
    assert boris.playing


@sqlite_only
async def test_a_stray_tap_on_leave_in_private_loses_nothing(world):
    (anna, boris), _, standings = await begin(world, 2)
    await play([anna, boris])
    own = anna.sees()[-1]
    await anna.press(own, "Leave")
    await anna.press(anna.sees()[-1], "Stay")
    assert (own.deleted, ranks(standings)[0]) == (False, "1. Anna — 10")
    await anna.press(own, "Leave")
    await anna.press(anna.sees()[-1], "Yes, leave")
    assert (own.deleted, ranks(standings)[0]) == (True, "1. Anna — 10 · left")


@sqlite_only
@pytest.mark.parametrize(("size", "tied"), [(3, False), (2, True)])
async def test_a_tie_for_the_last_place_in_the_final_is_explained(world, size, tied):
    players, _, standings = await begin(world, 6, f"/cup 1 tables of {size}")
    await play(players)
    assert "The final follows" in standings.text
    assert ("the final went by lot" in standings.text) == tied
    assert labels(standings) == ["Leave"]


@sqlite_only
async def test_a_leader_who_leaves_does_not_win(world):
    (anna, boris), group, standings = await begin(world, 2)
    await play([anna, boris])
    await anna.press(standings, "Leave")
    await world.pass_time(BREATHER + 1)
    assert honours(anna.sees(group)[-1]) == "🏆 Champion: Boris!\n🃏 Durak of the evening: Anna"


@sqlite_only
async def test_someone_who_walked_off_holds_up_nobody_and_is_called_once(world, stack, monkeypatch):
    short_game = Deal.shuffled
    stack(*LONG_GAME)
    players, _, standings = await begin(world, 3)
    anna, *others = players
    monkeypatch.setattr(Deal, "shuffled", short_game)
    while anna.playing:
        await (world.pass_time(61) if anna.choices else play([p for p in others if p.choices], moves=1))
        await world.until(lambda: any(player.choices for player in players) or not anna.playing)
    await world.settle()
    assert "Anna — 0 · not here" in standings.text
    call = newest(anna.user.chat, lambda message: message.text.startswith("🔔"))
    await next_round(world, others)
    assert ("Round 3 of 3 follows" in standings.text, anna.sees()[-1]) == (True, call)
    await anna.press(call, "Join")
    await world.pass_time(BREATHER + 1)
    assert anna.playing


@sqlite_only
async def test_when_all_fall_silent_stand_ins_finish_the_game_and_then_it_ends(world, stack):
    stack(*LONG_GAME[:2])
    (anna, _), group, standings = await begin(world, 2)
    while anna.playing:
        await world.pass_time(61)
    await world.pass_time(BREATHER + 1)
    assert "Too few are here" in standings.text
    await world.pass_time(15 * MINUTE)
    assert honours(anna.sees(group)[-1]) == "🤝 The championship is over, with no winner."


@sqlite_only
async def test_whoever_has_been_silent_for_five_minutes_is_called_and_the_round_waits_for_two(world):
    (anna, boris), _, standings = await begin(world, 2, "/cup 2 60s")
    await anna.move()
    await world.db.sql("UPDATE tables SET state = json_set(state, '$.seats[0].tapped_at', -1000)")
    await play([anna, boris])
    await world.pass_time(BREATHER + 1)
    assert ("Too few are here" in standings.text, boris.playing) == (True, False)
    await anna.press(anna.sees()[-1], "Join")
    assert boris.playing


@sqlite_only
async def test_only_those_who_may_cancel_a_game_may_end_it_and_what_was_played_counts(world):
    players, group = await world.club(5, admin=4)
    anna, boris, _, outsider, admin = players
    standings = await world.lobby(players[:3], group, "/cup 5")
    await anna.press(standings, "Deal")
    await play(players)
    assert "takes most of the players" in (await outsider.ask("/cancel", group)).text
    assert "Votes so far: 1 of the 2" in (await anna.ask("/cancel", group)).text
    await world.pass_time(BREATHER + 1)
    assert "will end with this round" in await boris.press(standings, "End the championship")
    assert "Round 2 is on, and is the last." in standings.text
    await play(players)
    assert "Champion" in anna.sees(group)[-1].text
    assert "of 2" in (await anna.ask("/duraks", group)).text

    standings = await world.lobby(players[:3], group, "/cup 5")
    await anna.press(standings, "Deal")
    await play(players)
    await admin.press(await admin.ask("/cancel", group), "End the championship")
    assert anna.sees(group)[-1].text.startswith("🏆 Champion: Boris!")


@sqlite_only
async def test_a_cancelled_game_is_shared_out(world):
    (anna, boris), group, standings = await begin(world, 2)
    which = await anna.ask("/cancel")
    assert labels(which) == ["My game", "🏆 Championship"]
    await anna.press(which, which.buttons[0])
    await boris.play("Cancel the game")
    assert ranks(standings) == ["1. Anna — 5", "1. Boris — 5"]
    assert not any("Play again" in labels(message) for message in anna.sees(group) + anna.sees())
    await world.pass_time(BREATHER + 1)
    assert anna.playing


@sqlite_only
async def test_a_game_whose_row_is_damaged_does_not_stall_it(world):
    _, _, standings = await begin(world, 2)
    world.expected_errors.append("cannot be read")
    await world.db.sql("UPDATE tables SET state = 'x' WHERE stage = 'playing'")
    await world.pass_time(15 * MINUTE + 1)
    assert ranks(standings)[0].startswith("1. Anna — 5")


async def test_an_erasure_leaves_a_nameless_line_and_no_title(world):
    players, group, standings = await begin(world, 3, "/cup 2")
    anna, boris, clara = players
    await play(players)
    await boris.press(await boris.ask("/privacy"), "Erase")
    await boris.press(boris.sees()[-1], "Yes")
    await next_round(world, [anna, clara])
    assert "Boris" not in standings.text + anna.sees(group)[-1].text
    assert anna.sees(group)[-1].text.startswith("🏆 Champion: Anna!")
    await anna.press(await anna.ask("/privacy"), "Erase")
    await anna.press(anna.sees()[-1], "Yes")
    await world.pass_time(10)
    assert await world.db.sql("SELECT * FROM titles") == []
    assert not [row for row in await world.db.sql("SELECT state FROM tables") if re.search("Anna|Boris", row[0])]


@sqlite_only
async def test_with_partners_it_is_a_match_and_a_computer_takes_an_empty_place(world):
    players, group = await world.club(5)
    anna, boris, _, dima, late = players
    standings = await world.lobby(players[:4], group, "/cup 2v2")
    await anna.press(standings, "Deal")
    await play(players)
    assert ranks(standings) == ["🔵 Anna + Clara — 1", "🟧 Boris + Dima — 0"]
    assert labels(standings) == ["Leave"]
    assert "between the two teams" in (await late.ask("/join", group)).text
    await boris.ask("/cancel", group)
    assert "Votes so far: 2 of the 3" in (await dima.ask("/cancel", group)).text
    await dima.press(standings, "Leave")
    await world.pass_time(BREATHER + 1)
    assert re.search(r"🟧 .*Boris.* \+ .*🤖", anna.hand.text)
    await play(players)
    await dima.press(standings, "Join")
    await next_round(world, players)
    assert honours(anna.sees(group)[-1]) == "🏆 Champions: Anna + Clara!\n🃏 Duraks of the evening: Boris + Dima"


@sqlite_only
async def test_those_who_are_called_count_in_a_vote_to_end_it_and_those_who_leave_do_not(world):
    players, group, standings = await begin(world, 4)
    anna, boris, clara, dima = players
    await clara.move()
    await world.db.sql("UPDATE tables SET state = json_set(state, '$.seats[2].tapped_at', -1000)")
    await play(players)
    assert "Clara — 10 · not here" in standings.text
    await anna.say("/cancel", group)
    assert "Votes so far: 2 of the 3" in (await boris.ask("/cancel", group)).text
    await dima.press(standings, "Leave")
    assert "Champion" in anna.sees(group)[-1].text


@sqlite_only
async def test_whoever_is_first_out_of_the_last_game_cannot_lose_the_title_by_a_tap(world):
    players, group = await world.club(3)
    anna, boris, _ = players
    standings = await world.lobby(players, group, "/cup 1")
    leave = standings.button("Leave").data
    await anna.press(standings, "Deal")
    await boris.move()
    assert labels(standings) == []
    assert "on its last games" in await boris.forge(standings, leave)
    await play(players)
    assert "Champion: Boris" in anna.sees(group)[-1].text
