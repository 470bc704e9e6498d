"""`.env`, in the folder that the bot is started from."""

import io
import os
from pathlib import Path

from dotenv.main import resolve_variables
from dotenv.parser import parse_stream

from bot.errors import Fatal

FILE = Path(".env")
_NOT_UTF8 = ".env is not UTF-8 text. Save it as UTF-8, not as ANSI, Unicode or UTF-16."


def read() -> dict[str, str]:
    """Names are in upper case, and empty values are left out."""
    pairs = []
    # A backslash is part of a Windows path and never an escape, so the parser is not shown any.
    for line in parse_stream(io.StringIO(_text().replace("\\", "\0"))):
        if line.error or (line.key and line.value is None):
            source = line.original.string  # It begins with any blank lines before it, and may hold a secret.
            number = line.original.line + source.removesuffix(source.lstrip()).count("\n")
            raise Fatal(f"Line {number} of .env is not NAME=value, or a quote is left open. A comment starts with #.")
        if "${{" in (line.value or "") and (line.key or "").upper().startswith(("DURAK_", "DATABASE_URL")):
            raise Fatal(f"{line.key} in .env holds a platform's reference. Set it on the platform, or give its value.")
        if line.key and line.value:
            pairs.append((line.key, line.value.replace("\0", "\\")))
    return {name.upper(): value for name, value in resolve_variables(pairs, override=True).items() if value}


def export() -> None:
    """Into the environment, where libraries look for proxies and certificates too. What is set there wins."""
    taken = {name.upper() for name, value in os.environ.items() if value}
    for name, value in read().items():
        if name not in taken:
            os.environ.pop(name.lower(), None)  # It is empty, and `https_proxy=` would cancel HTTPS_PROXY.
            os.environ[name] = value


def bare(value: str) -> str:
    """Docker passes quotes on as they stand, and editors curl them."""
    return value.strip().strip("\"'“”‘’«»")


def _text() -> str:
    if FILE.is_dir():  # A virtual environment.
        return ""
    try:
        text = FILE.read_text("utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeError:
        raise Fatal(_NOT_UTF8) from None
    except OSError as error:
        raise Fatal(f".env cannot be read: {error.strerror}.") from None
    if "\0" in text:
        raise Fatal(_NOT_UTF8)
    return text
