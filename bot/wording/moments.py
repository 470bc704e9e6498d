"""A date and time, which Telegram shows to each reader in their own zone.

A sentence has it as `<tg-time unix="{ $unix }" format="wt">{ $when }</tg-time>`.
"""

from datetime import UTC, datetime, tzinfo


def moment(date: float, zone: tzinfo = UTC) -> dict[str, str | int]:
    """The arguments of such a sentence. `when` is for the apps that do not know the tag, so it names its zone."""
    return {"unix": int(date), "when": f"{datetime.fromtimestamp(int(date), zone):%d.%m %H:%M %Z}"}


def past_moment(date: float) -> str:
    """As HTML. It may be long ago, so it has the whole date."""
    when = f"{datetime.fromtimestamp(int(date), UTC):%d.%m.%y %H:%M %Z}"
    return f'<tg-time unix="{int(date)}" format="dt">{when}</tg-time>'
