"""The data of an offer's Join. Nothing is stored for an offer, so its 64 bytes hold all of it, and are signed."""

import hmac
from base64 import urlsafe_b64encode
from hashlib import sha256

from bot.model.commands import AcceptOffer
from bot.model.options import CHOICES, Options

_MARK = "@"
"""No verb starts with it."""
_CODE_LENGTH = 2
_SIGNATURE_LENGTH = 10


def _code(key: str, word: str) -> str:
    """From the names, and not their order, so that an offer keeps its meaning when options are added."""
    return _text(sha256(f"{key} {word}".encode()).digest(), _CODE_LENGTH)


def _text(digest: bytes, length: int) -> str:
    return urlsafe_b64encode(digest).decode()[:length]


def _changes(options: Options) -> list[tuple[str, str]]:
    return [(key, word) for key in CHOICES if (word := options.word(key)) and word != Options().word(key)]


_MEANINGS = {_code(key, word): (key, word) for key in CHOICES for word in CHOICES[key] if word != Options().word(key)}


def encode(offer: AcceptOffer, secret: bytes) -> str:
    codes = "".join(_code(*change) for change in _changes(offer.options))
    return _signed(f"{_MARK}{offer.host:x}.{offer.language}.{codes}", secret)


def decode(data: str, secret: bytes) -> AcceptOffer | None:
    """None for data that we did not make."""
    body = data.rpartition(".")[0]
    if not (data.startswith(_MARK) and data.isascii() and hmac.compare_digest(data, _signed(body, secret))):
        return None
    host, language, codes = body.removeprefix(_MARK).split(".")
    changes = dict(_MEANINGS[codes[at : at + _CODE_LENGTH]] for at in range(0, len(codes), _CODE_LENGTH))
    return AcceptOffer(int(host, 16), language, Options().with_changes(changes))


def secret_from(token: str) -> bytes:
    """The same on every worker."""
    return hmac.digest(token.encode(), b"inline offers", "sha256")


def _signed(body: str, secret: bytes) -> str:
    return f"{body}.{_text(hmac.digest(secret, body.encode(), 'sha256'), _SIGNATURE_LENGTH)}"
