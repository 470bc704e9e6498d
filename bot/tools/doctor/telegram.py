"""The way to Telegram, the token, what is set at BotFather, and the webhook."""

from collections.abc import AsyncIterator, Iterator

from telegram import User, WebhookInfo
from yarl import URL

from bot.chat.api import Api
from bot.chat.api_errors import ApiError
from bot.clock import Clock
from bot.config.proxies import proxy_for
from bot.config.settings import Settings
from bot.errors import Fatal
from bot.metrics import Metrics
from bot.tools.doctor.finding import Finding, Severity

_ANSWERS_WITHIN = 10.0
_WEBHOOK_PORTS = (443, 80, 88, 8443)


async def findings(settings: Settings, token: str) -> AsyncIterator[Finding]:
    url = URL(settings.api_url)
    try:
        proxy = proxy_for(url)
    except Fatal as error:
        yield Finding(Severity.FAULT, "Telegram", str(error))
        return
    way = f"{url.origin()} " + (f"through the proxy {proxy.origin()}" if proxy else "with no proxy")
    api = Api(settings.api_url, token, Clock(), Metrics())
    try:
        me = await api.bot.get_me(read_timeout=_ANSWERS_WITHIN)
        webhook = await api.bot.get_webhook_info(read_timeout=_ANSWERS_WITHIN)
    except (ApiError, AttributeError, TypeError) as error:
        if api.token_rejected.is_set():
            yield Finding(Severity.OK, "Telegram", f"Reached {way}.")
            text = "It is wrong or was revoked. Put the one from @BotFather in DURAK_TOKEN."
            yield Finding(Severity.FAULT, "Token", text)
        elif isinstance(error, ApiError) and error.temporary:
            fix = "Check the proxy" if proxy else "Check the network, and set HTTPS_PROXY where Telegram is blocked"
            yield Finding(Severity.FAULT, "Telegram", f"Cannot reach {way} ({error}). {fix}.")
        else:
            text = f"{way} knows no such bot ({error}). Check DURAK_API_URL and DURAK_TOKEN."
            yield Finding(Severity.FAULT, "Telegram", text)
        return
    finally:
        await api.close()
    yield Finding(Severity.OK, "Telegram", f"Reached {way}.")
    yield Finding(Severity.OK, "Token", f"It is @{me.username}'s.")
    all_is_well = Finding(Severity.OK, "BotFather", "Groups, privacy mode and inline mode are on.")
    for finding in list(_botfather(me, settings.page_url)) or [all_is_well]:
        yield finding
    severity, text = _webhook(webhook, settings)
    yield Finding(severity, "Webhook", text)


def _botfather(me: User, page_url: str | None) -> Iterator[Finding]:
    if not me.can_join_groups:
        text = "The bot cannot be added to groups. Send /setjoingroups to @BotFather, and choose Enable."
        yield Finding(Severity.FAULT, "BotFather", text)
    if me.can_read_all_group_messages:
        text = "The bot is sent all talk in groups, and needs none. Send /setprivacy to @BotFather, and choose Enable."
        yield Finding(Severity.NOTE, "BotFather", text)
    if not me.supports_inline_queries:
        text = (
            "Inline mode is off, so nobody can play by typing the bot's name in a chat. If starting the bot does not"
            " turn it on, send /setinline to @BotFather, and restart the bot."
        )
        yield Finding(Severity.NOTE, "BotFather", text)
    if page_url and not me.has_main_web_app:
        text = (
            "Groups reach the live table by way of the private chat. To open it directly, give the bot a Main Mini App"
            f" at {page_url} in @BotFather's Bot Settings, and restart the bot."
        )
        yield Finding(Severity.NOTE, "BotFather", text)


def _webhook(info: WebhookInfo, settings: Settings) -> tuple[Severity, str]:
    """A webhook's path may be a secret, so only its host is named."""
    wanted, waiting = settings.webhook_url, f"Updates waiting: {info.pending_update_count}."
    if wanted and settings.uses_telegrams_server:
        url = URL(wanted)
        if url.scheme != "https" or url.port not in _WEBHOOK_PORTS:
            return (
                Severity.FAULT,
                "Telegram delivers only to https:// on port 443, 80, 88 or 8443. Change DURAK_WEBHOOK_URL.",
            )
    if info.url and info.url != wanted:
        return Severity.FAULT, (
            f"Updates go to an address at {URL(info.url).host} that is not DURAK_WEBHOOK_URL."
            " Stop any other program that has this token, and start or restart the bot."
            + ("" if wanted else " To poll in place of another program's webhook, it needs DURAK_REPLACES_WEBHOOK=on.")
        )
    if not wanted:
        return Severity.OK, f"None is set, as polling needs. {waiting}"
    if not info.url:
        return Severity.NOTE, "It is not registered. Start or restart the bot, which does that."
    if info.last_error_message and info.pending_update_count:
        return Severity.FAULT, (
            f"Deliveries fail ({info.last_error_message}). {waiting}"
            f" Check that the bot runs, and that DURAK_WEBHOOK_URL leads to {settings.variable('listen')}."
        )
    return Severity.OK, f"It is registered at {URL(wanted).host}. {waiting}"
