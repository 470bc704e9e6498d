"""The board that a group's games share passes from one game to another."""

import pytest

from tests.support.screens import labelled, results_in
from tests.support.steps import doom
from tests.support.turns import play

pytestmark = pytest.mark.sqlite_only

MOST_CALLS = 3
"""A group is never left without a call for 5 s, so this many are made within 15 s."""


class Club:
    """Three pairs in one group, whose games take a move or two."""

    def __init__(self, world, players, group):
        self.world, self.group = world, group
        self.pairs = [players[:2], players[2:4], players[4:]]

    @property
    def boards(self):
        return [message for message in self.group.messages if labelled(message, "My cards")]

    @property
    def shown(self):
        """For each board, the numbers of the pairs on it."""
        return [[n for n, pair in enumerate(self.pairs) if pair[0].name in board.text] for board in self.boards]

    async def deal(self, *pairs):
        for pair in pairs:
            await self.world.deal(self.pairs[pair], self.group)

    async def restart(self, **settings):
        await self.world.stop()
        await self.world.start(**settings)

    async def without_calls(self, step):
        """Take a step while the group's budget allows no call, and then start again. Returns the calls that follow."""
        await self.restart(group_rate=1)
        before = len(self.world.writes(self.group))
        await step
        await self.world.stop()
        assert len(self.world.writes(self.group)) == before
        await self.world.start()
        await self.world.settle()
        return self.world.writes(self.group)[before:]


@pytest.fixture
async def club(world, stack):
    """With pictures, so that the board turns from a photo into text and back."""
    doom(stack, 2, loser=1)
    return Club(world, *await world.club(6, pictures=True))


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("order", [(2, 1, 0), (0, 2, 1)])
async def test_one_board_shows_the_games_that_are_left(world, club, order, restarts):
    for pair in range(3):
        if restarts:
            await club.restart()
        await club.deal(pair)
        assert club.shown == [list(range(pair + 1))]
    for ended, pair in enumerate(order, 1):
        if restarts:
            await club.restart()
        await play(club.pairs[pair])
        assert club.shown == ([sorted(order[ended:])] if order[ended:] else [])
    assert len(results_in(club.group)) == 3
    assert len(club.pairs[0][0].sees(club.group)) <= 3 * 2
    assert world.sandbox.sent[club.group.id] <= 3 * 4


async def test_games_that_come_and_go_beside_a_long_one_post_four_messages_each(world, club):
    await club.deal(0)
    for _ in range(3):
        before = world.sandbox.sent[club.group.id]
        await club.deal(1)
        await play(club.pairs[1])
        assert club.shown == [[0]]
        assert world.sandbox.sent[club.group.id] - before == 4, "a lobby, a board, a result, and the long game's board"


@pytest.mark.parametrize("pair", [0, 1])
async def test_a_game_that_ends_just_before_a_restart_leaves_one_board(club, pair):
    await club.deal(0, 1)
    calls = await club.without_calls(play(club.pairs[pair], settle=False))
    assert (club.shown, len(results_in(club.group))) == ([[1 - pair]], 1)
    assert len(calls) <= MOST_CALLS


async def test_a_deal_just_before_a_restart_leaves_one_board(world, club):
    await club.deal(0)
    lobby = await world.lobby(club.pairs[1], club.group)
    await world.settle()
    calls = await club.without_calls(club.pairs[1][0].tap(lobby, "Deal"))
    assert club.shown == [[0, 1]]
    assert len(calls) <= MOST_CALLS


async def test_the_board_outlives_the_cancelled_game_that_held_it(world, club):
    await club.deal(0, 1)
    owner = world.person(club.group.owner)
    [which] = await owner.say("/cancel", club.group)
    await owner.press(which, "Table 2")
    await owner.press(which, which.buttons[0])
    assert club.shown == [[0]]


async def test_a_shared_board_that_is_posted_afresh_replaces_the_old_one(club):
    await club.deal(0, 1)
    [board] = await club.pairs[0][0].say("/table", club.group)
    assert (club.boards, club.shown) == ([board], [[0, 1]])


async def test_no_moment_of_a_hand_over_is_without_a_board(world, club):
    await club.deal(0, 1)
    await club.restart(group_rate=20, turn_seconds=10**6)
    boards = []
    world.sandbox.listen(lambda *_: boards.append(len(club.boards)))
    await play(club.pairs[1], settle=False)

    def handed_over():
        world.clock.advance(0.5)
        return club.shown == [[0]] and results_in(club.group)

    await world.until(handed_over)
    assert min(boards) == 1
