"""All the checks in order, a line each."""

from collections.abc import AsyncIterator

from bot import logs
from bot.config import settings_advice
from bot.config.settings import Settings
from bot.errors import Fatal
from bot.tools.doctor import database, live_table, port, telegram
from bot.tools.doctor.finding import Finding, Severity


async def run() -> bool:
    """Returns whether nothing is at fault."""
    try:
        settings = Settings.load()
    except Fatal as error:
        print(Finding(Severity.FAULT, "Settings", f"{error} Nothing else was checked."))
        return False
    logs.configure("warning", settings.secrets)
    sound = True
    async for finding in _findings(settings):
        print(logs.without_secrets(str(finding), settings.secrets), flush=True)
        sound = sound and finding.severity is not Severity.FAULT
    return sound


async def _findings(settings: Settings) -> AsyncIterator[Finding]:
    if settings.token is None:
        yield Finding(Severity.FAULT, "Settings", settings_advice.why_no_token())
    else:
        yield Finding(Severity.OK, "Settings", "All are valid.")
        for sentence in settings_advice.without_effect():
            yield Finding(Severity.NOTE, "Settings", sentence)
        async for finding in telegram.findings(settings, settings.token.get_secret_value()):
            yield finding
    async for finding in port.findings(settings):
        yield finding
    async for finding in database.findings(settings):
        yield finding
    async for finding in live_table.findings(settings):
        yield finding
