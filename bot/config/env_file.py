"""`.env`, in the folder that the bot is started from."""

import io
import os
import re
from pathlib import Path

from dotenv.parser import parse_stream
from dotenv.variables import Variable, parse_variables

from bot.errors import Fatal

FILE = Path(".env")
_NOT_UTF8 = ".env is not UTF-8 text. Save it as UTF-8, not as ANSI, Unicode or UTF-16."
_OURS = re.compile(r"DURAK_.*|DATABASE_URL|PORT|[A-Z]+_PROXY|SSL_CERT_FILE")
"""The file may hold other programs' lines too, and those are left to their own rules."""
_QUOTES = "\"'“”‘’«»„"


def read() -> dict[str, str]:
    """Names are in upper case, and empty values are left out."""
    written: dict[str, str] = {}
    # A backslash is part of a Windows path and never an escape, so the parser is not shown any.
    for line in parse_stream(io.StringIO(_text().replace("\\", "\0"))):
        source = line.original.string  # It begins with any blank lines before it, and may hold a secret.
        number = line.original.line + source.removesuffix(source.lstrip()).count("\n")
        if line.error or (line.key and line.value is None) or "\nDURAK_" in (line.value or "").upper():
            raise Fatal(f"Line {number} of .env is not NAME=value, or a quote is left open. A comment starts with #.")
        if not (line.key and line.value):
            continue
        name, value = line.key.upper(), line.value.replace("\0", "\\")
        place = f"{name}, in line {number} of .env,"
        if _OURS.fullmatch(name) and "${{" in value:
            raise Fatal(f"{place} holds a platform's reference. Set it on the platform, or give its value.")
        if not source.partition("=")[2].lstrip().startswith("'"):  # As in a shell, single quotes keep a $ as it is.
            known = os.environ | written
            parts = list(parse_variables(value))
            unset = any(
                isinstance(part, Variable) and part.default is None and part.name not in known for part in parts
            )
            if unset and _OURS.fullmatch(name):
                raise Fatal(
                    f"{place} has a ${{...}} that is not set. If it is just text, put the value in single quotes."
                )
            value = "".join(part.resolve(known) for part in parts)
        if _OURS.fullmatch(name) and written.get(name, value) != value:
            raise Fatal(f"{place} is set for the second time. Keep one line; a list takes commas.")
        written[line.key] = written[name] = value
    return {name: value for name, value in written.items() if value and name == name.upper()}


def export() -> None:
    """Into the environment, where libraries look for proxies and certificates too. What is set there wins."""
    taken = {name.upper() for name, value in os.environ.items() if value}
    for name, value in read().items():
        if name not in taken:
            os.environ.pop(name.lower(), None)  # It is empty, and `https_proxy=` would cancel HTTPS_PROXY.
            os.environ[name] = value


def bare(value: str) -> str:
    """Docker passes quotes on as they stand, and editors curl them."""
    value = value.strip()
    return value[1:-1] if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES else value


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
