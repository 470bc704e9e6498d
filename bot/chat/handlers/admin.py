"""/admin. Its words are English in every language, as the settings are."""

import re
import sys

from bot.chat.handlers.context import Answer, Context
from bot.chat.handlers.incoming import Command
from bot.chat.replies import Report
from bot.service import admin
from bot.tables.people import tidy
from bot.tables.refusal import Refusal
from bot.wording.names import as_text

_LONGEST_REASON = 120
"""It has to fit in a toast."""


async def command(context: Context, command: Command) -> Answer:
    work, by = context.work, context.actor
    admin.require_owner(work, by)
    verb, _, rest = " ".join(command.text.split()).partition(" ")
    match verb.lower(), rest.lower():
        case "", _:
            return context.report(Report("admin"))
        case "block", whom:
            return context.say("admin-blocked", id=await admin.block(work, _whom(whom, command), by))
        case "unblock", whom:
            return context.say("admin-unblocked", id=await admin.unblock(work, _whom(whom, command), by))
        case "maintenance", "off":
            await admin.set_maintenance(work, None, by)
            return context.say("admin-maintenance-off")
        case "maintenance", _:
            reason = tidy(rest, sys.maxsize)
            if not 0 < len(reason) <= _LONGEST_REASON:
                raise Refusal("admin-reason-needed", limit=_LONGEST_REASON)
            await admin.set_maintenance(work, as_text(reason), by)
            return context.say("admin-maintenance-on", reason=as_text(reason))
    raise Refusal("admin-unclear")


def _whom(typed: str, command: Command) -> int | str:
    if len(command.mentioned) == 1:
        return command.mentioned[0].id
    if re.fullmatch(r"-?[1-9][0-9]{0,15}", typed):
        return int(typed)
    if re.fullmatch(r"@\w+", typed):
        return typed[1:]
    raise Refusal("admin-whom")
