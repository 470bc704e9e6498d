"""A person's settings and a group's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.model import commands
from bot.model.lobby import seating
from bot.model.lobby.lobby import Lobby
from bot.model.options import GROUP_KEYS, PERSON_KEYS, RULE_KEYS, SET_BY_PRESETS, SETTINGS, choose
from bot.model.outcomes import GroupSettings, Outcome, PersonSettings
from bot.model.people import Person
from bot.model.refusal import Refusal
from bot.service.actor import Actor
from bot.service.lobby.venues import starting_options
from bot.service.people.membership import update_group, update_person
from bot.service.permissions import served_group
from bot.service.unit_of_work import UnitOfWork
from bot.service.use_case import use_case
from bot.storage.queries import call_stops

_FIELDS = {"look": "picture", "suits": "outline_suits", "talk": "mutes_talk"}
"""Where the field of a person or a group is not named as its setting is."""


@use_case.register
async def show_or_change(command: commands.ChangeSettings, work: UnitOfWork, by: Actor) -> Outcome:
    if by.venue is None:
        return await _change_person(work, command.changes, by) if command.changes else await _of_person(work, by.person)
    return await _change_group(work, command.changes, by) if command.changes else await _of_group(work, by)


@use_case.register
async def change_mine(command: commands.MySetting, work: UnitOfWork, by: Actor) -> Outcome:
    if by.group or await work.tx.person(by.id) is None:  # A setting is no reason to store someone.
        raise Refusal("stale-button")
    return await _change_person(work, {command.key: command.word}, by)


@use_case.register
async def resume_calls(command: commands.ResumeCalls, work: UnitOfWork, by: Actor) -> Outcome:
    if not by.in_private:
        raise Refusal("stale-button")
    await call_stops.lift(work.tx, [by.id], command.source)
    return await _of_person(work, by.person)


@use_case.register
async def change_groups(command: commands.GroupPage | commands.GroupSetting, work: UnitOfWork, by: Actor) -> Outcome:
    changes = {command.key: command.word} if isinstance(command, commands.GroupSetting) else {}
    return (await _change_group(work, changes, by))._replace(page=command.page)


async def _of_person(work: UnitOfWork, person: Person) -> PersonSettings:
    return PersonSettings(person, await call_stops.of(work.tx.sql, person.id))


async def _of_group(work: UnitOfWork, by: Actor) -> GroupSettings:
    if by.venue is None:
        raise Refusal("stale-button")
    return GroupSettings(await served_group(work, by.venue.group), await starting_options(work, by.venue))


async def _change_group(work: UnitOfWork, changes: Mapping[str, str], by: Actor) -> GroupSettings:
    before = await _of_group(work, by)
    if not by.is_admin(by.group):
        raise Refusal("admins-only")
    group = replace(before.group, **_fields(changes, GROUP_KEYS))
    if rules := {key: word for key, word in changes.items() if key in RULE_KEYS}:
        options = before.options.with_changes(rules)
        keys = {*rules, *(SET_BY_PRESETS if "preset" in rules else ())} - {"preset"}
        group = replace(group, options=options, changed_at=group.changed_at | dict.fromkeys(keys, work.date))
        for table in await work.tx.tables_in(group.id):
            if isinstance(table, Lobby) and not table.cup:
                work.save(seating.set_options(table, table.options.with_changes(rules), work.now))
    if changes:
        await update_group(work, group)
    return GroupSettings(group, group.options or before.options)


async def _change_person(work: UnitOfWork, changes: Mapping[str, str], by: Actor) -> PersonSettings:
    chosen = by.person.language_chosen or "language" in changes
    person = replace(by.person, language_chosen=chosen, **_fields(changes, PERSON_KEYS))
    await update_person(work, person)
    return await _of_person(work, person)


def _fields(changes: Mapping[str, str], keys: tuple[str, ...]) -> dict[str, Any]:
    if any(key not in keys for key in changes):
        raise Refusal("stale-button")
    return {_FIELDS.get(key, key): choose(SETTINGS[key], word) for key, word in changes.items() if key not in RULE_KEYS}
