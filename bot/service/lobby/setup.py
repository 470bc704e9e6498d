"""A lobby's rules, its computers, its link and its pages."""

from collections.abc import Mapping
from dataclasses import replace

from bot.model import commands
from bot.model.display import LobbyPage
from bot.model.lobby import seating, sides
from bot.model.lobby.lobby import Lobby
from bot.model.options import SLOWEST
from bot.model.outcomes import Accepted, Outcome, RulesInBrief
from bot.model.phrase import Phrase
from bot.model.refusal import Refusal
from bot.service.actor import Actor
from bot.service.lobby import venues
from bot.service.table_lookup import lobby_for
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case


@use_case.register
async def turn_page(command: commands.TurnPage, work: UnitOfWork, by: Actor) -> Outcome:
    """Someone who may not change the rules is given them to read instead."""
    lobby, page = await lobby_for(work, command.table, by), command.page
    if page in (LobbyPage.RULES, LobbyPage.OPTIONS) and not by.manages(lobby):
        return RulesInBrief(lobby.shown_options, may_change=False)
    if page is LobbyPage.LATER and not by.manages(lobby):
        raise Refusal("not-your-lobby")
    if page is LobbyPage.COMPUTERS:
        _require_seated_or_manager(lobby, by)
    in_group = replace(lobby, board=replace(lobby.board, page=page))
    work.save(in_group if by.is_inside(lobby) else lobby.with_display(by.id, page=page))
    return Accepted(Phrase("toast-page", page=page))


@use_case.register
async def set_option(command: commands.SetOption, work: UnitOfWork, by: Actor) -> Outcome:
    lobby = await lobby_for(work, command.table, by)
    if not by.manages(lobby):
        raise Refusal("not-your-rules")
    lobby = work.save(change_options(work, lobby, {command.key: command.word}))
    return RulesInBrief(lobby.shown_options, may_change=True)


@use_case.register
async def add_computer(command: commands.AddComputer, work: UnitOfWork, by: Actor) -> Outcome:
    lobby = await lobby_for(work, command.table, by)
    _require_seated_or_manager(lobby, by)
    work.save(sides.add_computer(lobby, command.level, by.id, work.now))
    return Accepted(Phrase("toast-computer-added"))


@use_case.register
async def remove_computer(command: commands.RemoveComputer, work: UnitOfWork, by: Actor) -> Outcome:
    lobby = await lobby_for(work, command.table, by)
    _require_seated_or_manager(lobby, by)
    work.save(sides.remove_computer(lobby, command.level, command.number, by.id, work.now))
    return Accepted(Phrase("toast-computer-removed"))


@use_case.register
async def replace_invite(command: commands.ReplaceInvite, work: UnitOfWork, by: Actor) -> Outcome:
    lobby = await lobby_for(work, command.table, by)
    if not by.manages(lobby):
        raise Refusal("not-your-lobby")
    work.save(await venues.with_new_invite(work, lobby))
    return Accepted(Phrase("toast-link-replaced"))


def change_options(work: UnitOfWork, lobby: Lobby, changes: Mapping[str, str]) -> Lobby:
    options = lobby.options.with_changes(changes)
    if lobby.group and options.pace == SLOWEST != lobby.options.pace:
        raise Refusal("slow-pace-by-admins")
    if changes.get("teams") == "on":
        lobby = seating.for_two_pairs(lobby, work.now)
    return seating.set_options(lobby, options, work.now)


def _require_seated_or_manager(lobby: Lobby, by: Actor) -> None:
    if not lobby.is_seated(by.id) and not by.manages(lobby):
        raise Refusal("sit-down-first")
