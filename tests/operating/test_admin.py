"""/admin."""

import asyncio

import pytest

from tests.operating.serving import SECRET, Listener
from tests.support.screens import labels, seated
from tests.support.steps import doom
from tests.support.turns import play


@pytest.fixture
async def owner(stopped_world):
    owner = await stopped_world.player("Olga", started=False)
    await stopped_world.start(owners=str(owner.id))
    return owner


async def told(player, command, chat=None):
    return "\n".join(message.text for message in await player.say(command, chat))


@pytest.mark.sqlite_only
async def test_anyone_else_learns_their_id_and_a_group_learns_nothing(stopped_world, owner):
    [anna], group = await stopped_world.club(1)
    for command in ("/admin", "/admin maintenance Mine now", f"/admin block {owner.id}", "/start admin"):
        assert f"Your id is {anna.id}." in await told(anna, command)
    assert not await anna.say("/admin", group), "people write this to call the group's own admins"
    assert "private chat" in await told(anna, f"/admin@{stopped_world.sandbox.username}", group)
    assert "Maintenance:" not in await told(owner, "/admin")


@pytest.mark.sqlite_only
async def test_what_an_owner_mistypes_is_answered(owner):
    for words, answer in {
        "ban 5": "write block",
        "block": "Name one",
        "block 5 6": "Name one",
        f"block {10**30}": "Name one",
        "block @nobody": "nobody with that username",
        f"block {owner.id}": "cannot be blocked",
        "unblock 5": "not blocked",
        "maintenance": "Add a reason",
        "maintenance " + "long " * 30: "Add a reason",
    }.items():
        assert answer in await told(owner, f"/admin {words}")


@pytest.mark.sqlite_only
async def test_a_game_that_is_set_for_later_counts_as_a_lobby(owner):
    await owner.say("/new in 30 min")
    await owner.say("/new")
    assert "Lobbies: 2" in await told(owner, "/admin")


async def test_maintenance_outlasts_a_restart_lets_games_finish_and_deals_none(stopped_world, owner, stack):
    world, reason = stopped_world, "<b>Moving</b> & back at 9"
    doom(stack, 2, loser=1)
    (anna, boris), group, _ = await world.game(title="Tom & <Jerry>")
    await owner.say(f"/admin Maintenance {reason}")
    await world.stop()
    await world.start(owners=str(owner.id))
    figures = await told(owner, "/admin")
    for line in ("being played: 1", "at tables: 2", "People: 3, groups: 1", f"{group.id} Tom & <Jerry>", reason):
        assert line in figures.replace("\u2060", "")

    await play([anna, boris])
    await world.settle()
    result = anna.sees(group)[-1]
    assert reason in (await anna.press(result, "Play again")).replace("\u2060", "")
    await world.lobby([anna, boris], group)
    assert "back at 9" in await told(anna, "/deal", group)
    assert "back at 9" in await anna.press(await anna.ask("/start"), "Play the computer")
    assert "finished: 1, in the last 24 hours: 1" in await told(owner, "/admin")
    assert not anna.playing

    await owner.say("/admin maintenance off")
    await anna.say("/deal", group)
    assert anna.playing


async def test_a_blocked_person_only_finishes_their_game_and_erasing_does_not_lift_it(stopped_world, owner, stack):
    world = stopped_world
    anna, boris = players = [await world.player("Anna"), await world.player("Boris", username="Boris_B")]
    group, other = await world.text_group(players), await world.text_group(players)
    doom(stack, 2, loser=1)
    await world.deal(players, group)
    lobby = await world.lobby(players, other)
    assert f"{boris.id} is blocked" in await told(owner, "/admin block @boris_b")
    assert f"{boris.id} Boris" in await told(owner, "/admin")
    assert "Boris" not in lobby.text
    assert "blocked you" in await boris.press(lobby, "Join")
    for text in ("/new", "/start", "you are all fools"):
        assert "blocked you" in await told(boris, text)
    assert "fools" not in anna.hand.text

    await play(players)
    await world.settle()
    await anna.press(anna.sees(group)[-1], "Play again")
    assert "Boris" not in anna.sees(group)[-1].text

    privacy = await boris.ask("/privacy")
    assert "id stays on that list" in privacy.text
    await boris.press(privacy, "Erase my data")
    assert "is erased" in await boris.press(privacy, "Yes, erase")
    await world.pass_time(6)
    assert "blocked you" in await told(boris, "/new")
    await owner.say(f"/admin unblock {boris.id}")
    assert "Invite" in labels(await boris.ask("/new"))


@pytest.mark.sqlite_only
async def test_a_blocked_group_only_finishes_its_game_even_once_upgraded(stopped_world, owner, stack):
    world = stopped_world
    doom(stack, 2, loser=1)
    (anna, boris), group, _ = await world.game(kind="basic")
    old_id = group.id
    await owner.say(f"/admin block {old_id}")
    assert "blocked this group" in await told(anna, "/new", group)
    group.upgrade()
    await play([anna, boris])
    await world.settle()
    assert "blocked this group" in await anna.press(anna.sees(group)[-1], "Play again")
    assert "blocked this group" in await told(anna, "/new", group)

    assert f"{group.id} is unblocked" in await told(owner, f"/admin unblock {old_id}")
    lobby = await world.lobby([anna, boris], group)
    await world.settle()
    assert seated(lobby) == ["Anna", "Boris"]
    await owner.say(f"/admin block {group.id}")
    assert not labels(lobby)


@pytest.mark.sqlite_only
@pytest.mark.slow
async def test_one_workers_orders_hold_on_another(stopped_world, postgres, listener):
    world, other, stop = stopped_world, Listener(), asyncio.Event()
    olga, anna, boris = [await world.player(name, started=False) for name in ("Olga", "Anna", "Boris")]
    world.expected_errors.append("changed or removed the webhook")  # Which is how this test picks a worker.
    settings = {"database": postgres.new_database(), "owners": str(olga.id)}
    await world.start(**settings, **listener.webhook())
    welcome = await anna.ask("/start")
    second = world.run(stop, **settings, **other.webhook())
    try:
        await world.until(lambda: world.sandbox.webhook.url == other.hook)
        await olga.ask("/admin maintenance Back soon")
        await olga.ask(f"/admin block {boris.id}")
        world.sandbox.webhook.set(listener.hook, SECRET, 40)
        assert "Back soon" in (await anna.tap(welcome, "Play the computer")).text
        assert "blocked you" in (await boris.ask("/start")).text
    finally:
        stop.set()
        await second
