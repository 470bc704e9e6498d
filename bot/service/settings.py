"""A person's settings and a group's."""

from dataclasses import dataclass, replace
from typing import TypeVar

from bot.i18n import LANGUAGES
from bot.service.access import Actor, served_group
from bot.service.membership import update_group, update_person
from bot.service.work import Work, use_case
from bot.storage import archive
from bot.tables.options import CHOICES, SWITCH, Options, choose
from bot.tables.people import Group, Person
from bot.tables.refusal import Refusal
from bot.tables.venue import GroupVenue

Owner = TypeVar("Owner", Person, Group)

_PERSONAL = ("language", "look")
_OF_A_GROUP = ("preset", *CHOICES, *_PERSONAL, "members_only")


@dataclass(frozen=True)
class GroupSettings:
    group: Group
    options: Options


async def starting_options(work: Work, venue: GroupVenue) -> Options:
    """The group's choice, or else the options of the venue's last game."""
    group = await work.tx.group(venue.group)
    if group and group.options:
        return group.options
    last = await archive.last_at(work.tx.sql, venue)
    return last.options if last else Options()


async def of_group(work: Work, venue: GroupVenue) -> GroupSettings:
    return GroupSettings(await served_group(work, venue.group), await starting_options(work, venue))


async def of_group_for_admin(work: Work, venue: GroupVenue, by: Actor) -> GroupSettings:
    if not by.is_admin(venue.group):
        raise Refusal("admins-only")
    return await of_group(work, venue)


@use_case
async def change_group(work: Work, venue: GroupVenue, key: str, word: str, by: Actor) -> GroupSettings:
    before = await of_group_for_admin(work, venue, by)
    _require_known(key, _OF_A_GROUP)
    if key in _PERSONAL:
        group = _with_language_or_look(before.group, key, word)
    elif key == "members_only":
        group = replace(before.group, members_only=choose(key, SWITCH, word))
    else:
        group = replace(before.group, options=before.options.changed(key, word))
    await update_group(work, group)
    return GroupSettings(group, group.options or before.options)


@use_case
async def change_person(work: Work, key: str, word: str, by: Actor) -> Person:
    _require_known(key, _PERSONAL)
    person = _with_language_or_look(by.person, key, word)
    person = replace(person, language_chosen=person.language_chosen or key == "language")
    await update_person(work, person)
    return person


def _require_known(key: str, keys: tuple[str, ...]) -> None:
    if key not in keys:
        raise Refusal("unknown-setting", choices=", ".join(keys))


def _with_language_or_look(owner: Owner, key: str, word: str) -> Owner:
    if key == "language":
        return replace(owner, language=choose(key, {code: code for code in LANGUAGES}, word))
    return replace(owner, picture=choose(key, {"picture": True, "text": False}, word))
