"""A person's settings and a group's."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot.i18n import LANGUAGES
from bot.service.access import Actor, served_group
from bot.service.membership import update_group, update_person
from bot.service.venues import starting_options
from bot.service.work import Work, use_case
from bot.tables import lobby
from bot.tables.options import CHOICES, PRESETS, RULE_KEYS, SET_BY_PRESETS, SWITCH, Options, choose
from bot.tables.people import Group, Person
from bot.tables.refusal import Refusal
from bot.tables.stage import Stage
from bot.tables.venue import GroupVenue

_FIELDS: Mapping[str, tuple[str, Mapping[str, Any]]] = {
    "language": ("language", {code: code for code in LANGUAGES}),
    "look": ("picture", {"picture": True, "text": False}),
    "members_only": ("members_only", SWITCH),
    "suits": ("outline_suits", {"solid": False, "outline": True}),
    "talk": ("mutes_talk", {"on": False, "off": True}),
}
"""The settings that are no rules: the field of a person or a group that each sets, and its values by their words."""

SETTINGS: Mapping[str, Mapping[str, Any]] = {
    "preset": PRESETS,
    **CHOICES,
    **{key: values for key, (_, values) in _FIELDS.items()},
}
PERSON_KEYS = ("language", "look", "suits", "talk")
GROUP_KEYS = (*RULE_KEYS, "language", "look", "members_only")


@dataclass(frozen=True)
class GroupSettings:
    group: Group
    options: Options


async def of_group(work: Work, venue: GroupVenue) -> GroupSettings:
    return GroupSettings(await served_group(work, venue.group), await starting_options(work, venue))


async def of_group_for_admin(work: Work, venue: GroupVenue, by: Actor) -> GroupSettings:
    if not by.is_admin(venue.group):
        raise Refusal("admins-only")
    return await of_group(work, venue)


@use_case
async def change_group(work: Work, venue: GroupVenue, changes: Mapping[str, str], by: Actor) -> GroupSettings:
    before = await of_group_for_admin(work, venue, by)
    group = replace(before.group, **_fields(changes, GROUP_KEYS))
    if rules := {key: word for key, word in changes.items() if key in RULE_KEYS}:
        options = before.options.with_changes(rules)
        keys = {*rules, *(SET_BY_PRESETS if "preset" in rules else ())} - {"preset"}
        group = replace(group, options=options, changed_at=group.changed_at | dict.fromkeys(keys, work.date))
        for table in await work.tables_in(group.id):
            if table.stage is Stage.LOBBY:
                lobby.set_options(table, table.options.with_changes(rules), work.now)
    await update_group(work, group)
    return GroupSettings(group, group.options or before.options)


@use_case
async def change_person(work: Work, changes: Mapping[str, str], by: Actor) -> Person:
    chosen = by.person.language_chosen or "language" in changes
    person = replace(by.person, language_chosen=chosen, **_fields(changes, PERSON_KEYS))
    await update_person(work, person)
    return person


def _fields(changes: Mapping[str, str], keys: tuple[str, ...]) -> dict[str, Any]:
    if any(key not in keys for key in changes):
        raise Refusal("stale-button")
    return {_FIELDS[key][0]: choose(SETTINGS[key], word) for key, word in changes.items() if key in _FIELDS}
