"""The durak count, a person's record, and a game's record file."""

import json
import re
from dataclasses import replace

import pytest

from benchmarks import history
from bot.chat.picture import drawing
from bot.clock import DAY, HOUR, MINUTE
from engine.record import Record
from tests.support.steps import doom, lose
from tests.support.turns import play


def lines(message):
    return re.findall(r"^(.+: \d+ of \d+) · ", message.text, re.MULTILINE)


async def test_each_period_is_had_by_its_word_and_by_its_button_which_edits_the_message(world, stack):
    (anna, boris), group = await world.club()
    for loser, pause in ((anna, 24 * DAY), (anna, 7 * DAY - 26 * HOUR), (anna, 13 * HOUR), (boris, 11 * HOUR)):
        await lose(world, stack, [anna, boris], group, loser)
        await world.pass_time(pause)
    result = await lose(world, stack, [anna, boris], group, boris)
    assert lines(result) == ["Boris: 2 of 2", "Anna: 0 of 2"]
    await world.pass_time(13 * HOUR)

    periods = [
        ("за вечер", "Tonight", ["Boris: 2 of 2", "Anna: 0 of 2"]),
        ("тиждень", "Week", ["Boris: 2 of 3", "Anna: 1 of 3"]),
        ("last 30 days", "Month", ["Anna, Boris: 2 of 4"]),
        ("all", "All time", ["Anna: 3 of 5", "Boris: 2 of 5"]),
    ]
    for chat in (group, None):
        count = await anna.ask("/duraks" if chat else "/duraks all", chat)
        for word, label, expected in periods:
            typed = await anna.ask(f"/duraks {word}", chat)
            for _ in range(1 if label == "Month" else 2):  # That key gives way to the months.
                await anna.press(count, label)
            assert (lines(typed), count.text, anna.sees(chat)[-1]) == (expected, typed.text, typed)
            assert ("Durak of the evening: Boris" in typed.text) == (label == "Tonight")
    assert "tonight, week, month, all" in (await anna.ask("/duraks year", group)).text


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("lead", "said", "tally"), [("6s", "an epaulette", 1), ("6s 6d", "both epaulettes", 2)])
async def test_epaulettes_are_announced_drawn_and_tallied(world, stack, monkeypatch, lead, said, tally):
    drawn, draw = [], drawing.draw
    monkeypatch.setattr(drawing, "draw", lambda spec: drawn.append(spec) or draw(spec))
    stack(lead, "7c 8c 9c")
    (anna, boris), group, _ = await world.game(pictures=True)
    await anna.move(next(button for button in anna.hand.buttons if button.data.endswith(f"attack {lead}")))
    await play([anna, boris])
    await world.settle()

    assert said in anna.sees(group)[-1].text
    assert [seat.epaulettes for seat in drawn[-1].seats] == [0, tally]
    assert f"Boris: 1 of 1 · 100% · 🎖{tally}\n" in (await anna.ask("/duraks week", group)).text
    assert f"Epaulettes: {tally}" in (await boris.ask("/stats")).text


@pytest.mark.sqlite_only
async def test_a_long_count_shows_the_top_and_the_asker_and_the_rest_by_button(stopped_world):
    world = stopped_world
    people = [await world.player(f"Player {number}", started=False) for number in range(40)]
    groups = [world.group(people), world.group(people)]
    names = {player.id: player.name for player in people}
    history.build(world.database, [history.Club(group.id, names, games=300) for group in groups])
    await world.start()

    count = await people[0].ask("/duraks", groups[0])
    await people[0].press(count, next(button for button in count.buttons if button.label.endswith("40")))
    place, name = re.match(r"(\d+)\. (Player \d+)", lines(count)[-1]).groups()
    last = next(player for player in people if player.name == name)
    await last.press(count, count.buttons[0])
    assert (len(lines(count)), lines(count)[0][:3]) == (13, "1. ")
    assert lines(count)[-1].startswith(f"{place}. {name}")

    mine = await last.ask("/duraks")
    await last.press(mine, "All my tables")
    assert len(lines(mine)) <= 14
    await last.press(mine, next(button for button in mine.buttons if "›" in button.label))
    second_page = mine.buttons[0]
    await last.press(mine, second_page)
    assert len(lines(mine)) == 13 and second_page not in mine.buttons
    stranger = await world.player("Stranger")
    theirs = await stranger.ask("/duraks")
    await stranger.press(theirs, replace(theirs.buttons[0], data=f"count - all 0 {groups[0].id}"))
    assert "No games" in theirs.text


async def test_stats_are_of_the_player_who_is_named(world, stack):
    anna, boris = await world.player("Anna"), await world.player("Boris Petrov", username="Borya")
    group = await world.text_group([anna, boris])
    await lose(world, stack, [anna, boris], group, boris)
    for name in ("@borya", "boris", "Boris Petrov"):
        assert "Boris Petrov in this group\n\nDurak in 1 of 1" in (await anna.ask(f"/stats {name}", group)).text
    assert "cannot tell who" in (await anna.ask("/stats @boris", group)).text
    assert "ask in a group" in (await anna.ask("/stats Boris")).text


async def test_stats_show_streaks_and_head_to_head_here_and_everywhere(world, stack):
    (anna, boris, clara), group = await world.club(3)
    for loser in (boris, boris, anna):
        await lose(world, stack, [anna, boris], group, loser)
    await lose(world, stack, [anna, clara], await world.text_group([anna, clara], title="Work"), anna)

    here, everywhere = (await anna.ask("/stats", group)).text, (await anna.ask("/stats")).text
    assert "Durak in 1 of 3 games · 33%\nStreak: durak in the last game\nBest streak: 2 games safe" in here
    assert here.endswith("Anna first\nBoris: 1–2 in 3 games")
    assert "Durak in 2 of 4 games · 50%\nStreak: durak in the last 2 games" in everywhere
    assert everywhere.endswith("Boris: 1–2 in 3 games\nClara: 1–0 in 1 game")
    his = await clara.ask("/stats", group, reply_to=boris.user.send(group, "Ha!"))
    assert "Boris in this group\n\nDurak in 2 of 3 games · 67%\nStreak: safe in the last game" in his.text
    mine = (await anna.ask("/duraks all")).text
    assert mine.index("Work") < mine.index("Friday club")


@pytest.mark.sqlite_only
async def test_a_game_counts_with_two_people_whatever_computers_sit_there_and_solo_games_stay_apart(world, stack):
    (anna, boris), group = await world.club()
    for people, loser in (([anna, boris], 2), ([anna], 0)):
        doom(stack, len(people) + 1, loser)
        lobby = await world.lobby(people, group)
        await anna.add_computer(lobby, "Normal")
        await anna.press(lobby, "Deal")
        await play(people)

    count = (await anna.ask("/duraks", group)).text
    assert ("Anna, Boris: 0 of 1" in count, "🤖" in count) == (True, False)
    stats = (await anna.ask("/stats")).text
    assert "Durak in 0 of 1 game" in stats
    assert "Against the computer\n🤖 Normal: durak in 1 of 1 game" in stats


@pytest.mark.sqlite_only
async def test_record_gives_the_last_finished_game_and_never_a_running_one(world, stack):
    doom(stack, 2, loser=1)
    players, group, _ = await world.game()
    rules = await players[0].ask("/rules")
    assert (await players[0].ask("/record")).document is None
    await play(players)
    await world.deal(players, group)

    written = json.loads((await players[0].ask("/record")).document.data)
    assert Record.read(written).game.result.durak == written["names"].index("Boris")
    assert written["seal"] in rules.text


async def test_closed_tables_leave_only_records_and_results_and_their_buttons_say_so(world, stack):
    players, group = await world.club()
    await lose(world, stack, players, group, players[0])
    lobby = await world.lobby(players, group)
    join = lobby.button("Join")
    await players[0].say("/cancel", group)

    async def bookkeeping():
        await world.pass_time(20 * MINUTE)
        names = ("tables", "screens", "replies", "updates")
        return not any([await world.db.sql(f"SELECT 1 FROM {name}") for name in names])

    await world.until(bookkeeping)
    assert len(await world.db.records()) == 1
    assert len(await world.db.sql("SELECT 1 FROM results")) == 2
    assert "That table is closed" in await players[0].press(lobby, join)


async def test_stats_know_someone_in_their_first_game(world):
    (anna, _), group, _ = await world.game()
    assert "Boris in this group" in (await anna.ask("/stats boris", group)).text


@pytest.mark.sqlite_only
async def test_a_result_tells_a_winner_so_and_has_a_series_from_the_second_game_without_computers(world, stack):
    doom(stack, 2, loser=0)
    anna = await world.player()
    await anna.press(anna.sees()[0], "Play the computer")
    await play([anna])
    assert anna.sees()[-1].text.split("\n\n")[-1].startswith("🎉 You won!\n🃏 🤖 Normal is the durak!")
    await anna.press(anna.sees()[-1], "Play again")
    await play([anna])
    assert lines(anna.sees()[-1]) == ["Anna: 0 of 2"]
