"""Logging that cannot spill. Nothing logs a secret or a card on purpose; this catches what an error quotes."""

import logging
import re

_SECRETS = re.compile(r"\d+(?::|%3A)[\w-]{20,}|(?<=://)[^/\s@]+(?=@)")
_CARD = r"(?<![\w-])(?:10|[2-9JQKAВДКТ])(?:[shdc]\b|[♠♥♦♣♤♡♢♧])"
_CARDS = re.compile(rf"{_CARD}(?:[\s,+]+{_CARD})*")


class Redacting(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        return _CARDS.sub("[cards]", without_secrets(super().format(record), self._secrets))


def without_secrets(text: str, secrets: list[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, "[secret]")
    return _SECRETS.sub("[secret]", text)


def configure(level: str, secrets: list[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(secrets))
    # Libraries stay at warnings whatever the level: their debug lines hold whole requests and rows.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level.upper())
    logging.captureWarnings(True)
