"""Who has opened the page, by the `initData` that Telegram signed: core.telegram.org/bots/webapps."""

import hmac
from dataclasses import dataclass
from urllib.parse import parse_qsl

from pydantic import BaseModel, Field

from bot.clock import HOUR

LASTS = 36 * HOUR
"""Telegram Desktop may open a page with data that is nearly a day old, and the page reconnects with it all evening."""


class BadSignIn(Exception):
    """Its text is empty, so that no part of the data can reach a log."""


class StaleSignIn(BadSignIn):
    pass


@dataclass(frozen=True, repr=False)
class SignIn:
    user: int
    language_code: str | None
    start_param: str | None
    expires_at: float
    """In epoch seconds."""


class _User(BaseModel, strict=True):
    id: int = Field(gt=0, lt=2**62)
    language_code: str | None = None


def check(init_data: str, token: str, date: float) -> SignIn:
    """Raises `BadSignIn` unless it was signed with this bot's token, and lately."""
    try:
        pairs = parse_qsl(init_data, keep_blank_values=True, strict_parsing=True, errors="strict")
        fields = dict(pairs)
        if len(fields) != len(pairs) or not hmac.compare_digest(fields.pop("hash").encode(), _hash(fields, token)):
            raise BadSignIn
        user, signed_at = _User.model_validate_json(fields["user"]), int(fields["auth_date"])
    except (ValueError, KeyError):
        raise BadSignIn from None
    if date > signed_at + LASTS:  # A date in the future is Telegram's too, so it is this host's clock that is wrong.
        raise StaleSignIn
    return SignIn(user.id, user.language_code, fields.get("start_param"), signed_at + LASTS)


def _hash(fields: dict[str, str], token: str) -> bytes:
    secret = hmac.digest(b"WebAppData", token.encode(), "sha256")
    lines = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    return hmac.digest(secret, lines.encode(), "sha256").hex().encode()
