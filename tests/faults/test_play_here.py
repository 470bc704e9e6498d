"""My cards: a hand inside the group, on servers with and without ephemeral messages."""

import pytest

from tests.support.screens import CARD
from tests.support.turns import play, to_act


def hands_in(group):
    return [message for message in group.messages if any(CARD.fullmatch(b.label) for b in message.buttons)]


async def peek(world, player, board):
    await player.tap(board, "My cards")
    return await world.until(lambda: next((m for m in hands_in(board.chat) if m.only_for == player.id), None))


def watch_the_public(world, group):
    """Collects every card that anyone in the group could see, in any text or button."""
    seen = set()

    def look(change, message):
        if message.chat is group and message.only_for is None:
            seen.update(CARD.findall(" ".join([message.text, *(button.label for button in message.buttons)])))

    world.sandbox.listen(look)
    return seen


@pytest.mark.sqlite_only
@pytest.mark.parametrize("presses_have_chat", [True, False])
async def test_a_hand_in_the_group_is_its_owners_alone_playable_and_in_step(world, presses_have_chat):
    world.sandbox.ephemeral_presses_have_chat = presses_have_chat
    players, group, board = await world.game(pictures=True)
    player = await to_act(players)
    [other] = [each for each in players if each is not player]
    here = await peek(world, player, board)
    assert other.sees(group) == [board]

    await player.tap(here, player.whole_move)
    await world.settle()
    await play(players, 1)
    await world.settle()
    assert len(await world.db.moves()) == 2
    game, _, last_line = here.text.rpartition("\n\n")
    assert last_line == "Reminders come in our private chat."
    assert (game, here.buttons[:-1]) == (player.hand.text.rpartition("\n\n💬")[0], player.hand.buttons)

    await player.tap(here, "Hide")
    await world.settle()
    assert player.sees(group) == [board]


@pytest.mark.sqlite_only
async def test_cards_go_into_the_group_only_through_the_ephemeral_edit(world):
    players, group, board = await world.game(pictures=True)
    seen = len(world.sandbox.calls)
    await peek(world, players[0], board)
    placeholder, filling = world.writes(group, seen)
    assert not CARD.search(str(placeholder.params))
    assert filling.method == "editEphemeralMessageText"


async def test_an_old_server_is_shown_no_card_and_is_remembered(world):
    world.sandbox.ephemeral_messages = False
    players, group, board = await world.game(pictures=True)
    public = watch_the_public(world, group)
    first = await players[0].tap(board, "My cards")
    await world.settle()
    assert world.sandbox.sent[group.id] == 2
    assert players[1].sees(group) == [board]

    await world.stop()
    await world.start()
    second = await players[1].tap(board, "My cards")
    await world.settle()
    assert world.sandbox.sent[group.id] == 2
    for player, answer in zip(players, (first, second), strict=True):
        assert answer.alert
        assert set(CARD.findall(answer.text)) == set(player.cards)
        assert public.isdisjoint(player.cards)


@pytest.mark.sqlite_only
async def test_a_server_that_loses_the_feature_is_shown_no_card(world):
    players, group, board = await world.game(pictures=True)
    await peek(world, players[0], board)
    world.sandbox.ephemeral_messages = False
    public = watch_the_public(world, group)
    for player in players:
        await player.tap(board, "My cards")
    await world.settle()
    assert public.isdisjoint(players[0].cards + players[1].cards)
    assert [message for message in group.messages if message.from_bot and not message.only_for] == [board]


@pytest.mark.sqlite_only
async def test_a_hand_that_vanished_comes_back_on_a_press_even_under_the_same_id(world):
    players, group, board = await world.game(pictures=True)
    here = await peek(world, players[0], board)
    await world.settle()
    players[0].user.delete(here)
    group.last_id -= 1
    await players[0].tap(board, "My cards")
    await world.settle()
    assert [message.id for message in hands_in(group)] == [here.id]


@pytest.mark.sqlite_only
async def test_a_bystander_is_shown_no_cards(world):
    _, group, board = await world.game(pictures=True)
    bystander = await world.player("Zoya")
    group.add(bystander.user)
    answer = await bystander.tap(board, "My cards")
    await world.settle()
    assert not CARD.search(answer.text)
    assert group.messages[-1] is board


@pytest.mark.sqlite_only
async def test_hands_in_the_group_share_its_budget(stopped_world):
    world = stopped_world
    world.clock.speed = 30
    world.sandbox.flood.enable()
    await world.start(group_rate=20, turn_seconds=10**6)
    world.sandbox.flood.private, world.sandbox.flood.burst = None, None
    players, group, board = await world.game(3, pictures=True)
    for player in players:

        async def shown(player=player):  # A press is good for a few seconds only, on a clock that runs fast.
            await player.tap(board, "My cards")
            await world.settle()
            return any(message.only_for == player.id for message in hands_in(group))

        await world.until(shown)
    for _ in range(4):
        await play(players, 1)
        await world.settle()
    assert len(world.writes(group)) > 20
    assert world.sandbox.statuses[429] == 0
