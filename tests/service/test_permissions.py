"""Who may do what. In the games "a", "b" and "c" of group -100, users 1 and 2 are playing."""

from dataclasses import replace

import pytest

from bot.model import commands
from bot.model.erasing import erase
from bot.model.people import MemberStatus
from bot.model.play import votes
from bot.model.stage import Stage
from bot.model.venue_id import GroupVenue
from engine.players import Level
from tests.model.tables import game_of, lobby_of, move, with_computers
from tests.service.steps import refusal_of, store, stored

pytestmark = pytest.mark.sqlite_only

IN_PRIVATE = {"group": None, "in_private": True}
MEMBERS = {(-100, user): MemberStatus.MEMBER for user in range(1, 10)}


async def finished(service, table):
    await store(service, table)
    await store(service, move(await stored(service, table.id), "0 resign"))
    return table.id


async def test_a_bystander_removes_no_computer(service):
    lobby = with_computers(lobby_of(1, 2), Level.EASY)
    await store(service, lobby)
    remove = commands.RemoveComputer(lobby.id, Level.EASY, 1)
    assert [await refusal_of(service, remove, user, statuses=MEMBERS) for user in (9, 2)] == ["sit-down-first", None]


async def test_only_whoever_was_asked_confirms_the_end_of_a_game(service):
    assert await refusal_of(service, commands.ConfirmCancel("a", 1), 2) == "not-your-question"
    assert (await stored(service, "a")).votes == ()


async def test_a_player_who_erased_themselves_cannot_wipe_the_game_by_posting_as_the_group(service):
    await store(service, erase(await stored(service, "a"), 1, 0))
    as_the_group = {"user": None, "anonymous_admin": True, "statuses": MEMBERS}
    assert await refusal_of(service, commands.Cancel("a"), **as_the_group) == "anonymous-may-be-playing"
    assert await refusal_of(service, commands.Cancel("b"), **as_the_group) is None


async def test_play_again_is_for_the_players_and_their_own_group(service):
    again = commands.PlayAgain(await finished(service, replace(game_of(2), venue=GroupVenue(-100, 9))))
    assert await refusal_of(service, again, 9, group=-200, statuses=MEMBERS) == "not-your-game"
    assert await refusal_of(service, again, 9, group=-100, statuses=MEMBERS) is None


async def test_someone_who_is_blocked_starts_no_game_in_any_way(service):
    game = await finished(service, replace(game_of(2), venue=GroupVenue(-100, 9)))
    await service.run(lambda work: work.tx.block(1, 0))
    for command in (
        *(commands.PlaySolo("last", Level.EASY, 3), commands.ChooseSolo("last", Level.EASY, 3)),
        *(commands.NewTable(), commands.PlayComputer(Level.EASY), commands.PlayAgain(game), commands.Start()),
        *(commands.Join("a"), commands.FollowInvite("token"), commands.AcceptInvite("token")),
    ):
        assert await refusal_of(service, command, **IN_PRIVATE) == "person-blocked", type(command)


async def test_someone_who_was_kicked_from_a_game_is_not_shown_it(service):
    table = votes.carry_out(game_of(3), 2, 0)
    await store(service, table)
    rules = commands.ShowTableRules(table.id)
    assert [await refusal_of(service, rules, user, **IN_PRIVATE) for user in (3, 2)] == ["you-were-kicked", None]


async def test_someone_who_was_kicked_from_a_private_game_is_kept_out_of_its_rematch(service):
    await refusal_of(service, commands.NewTable(), **IN_PRIVATE)
    [lobby] = [table for table in await service.run(lambda work: work.tx.tables_of(1)) if table.stage is Stage.LOBBY]
    await finished(service, votes.carry_out(replace(game_of(3), id=lobby.id, venue=lobby.venue), 2, 0))
    link = commands.AcceptInvite(lobby.invite)
    assert [await refusal_of(service, link, user, **IN_PRIVATE) for user in (3, 9)] == ["kicked-from-here", None]


async def test_a_guest_from_outside_the_group_is_offered_none_of_its_other_games(service):
    await store(service, game_of(2))
    watch = commands.AskWhichToWatch("a")
    assert await refusal_of(service, watch, **IN_PRIVATE) == "socket-no-other-game"
    assert await refusal_of(service, watch, group=-100) is None


async def test_an_invite_link_cannot_be_guessed_from_the_one_before(service):
    lobby, tokens = lobby_of(1), []
    await store(service, lobby)
    for _ in range(2):
        await refusal_of(service, commands.ReplaceInvite(lobby.id))
        tokens.append((await stored(service, lobby.id)).invite)
    assert sum(one != other for one, other in zip(*tokens, strict=True)) >= 16
