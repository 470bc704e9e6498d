"""`.env`, in the folder that the bot is started from."""

import io
import logging
import os
import re
from collections.abc import Iterator
from pathlib import Path

from dotenv import dotenv_values

from bot.errors import Fatal

FILE = Path(".env")
_NOT_UTF8 = ".env is not UTF-8 text. Save it as UTF-8, not as ANSI, Unicode or UTF-16."
_OURS = re.compile(r"DURAK_.*|DATABASE_URL|PORT|[A-Z]+_PROXY|SSL_CERT_FILE")
"""The file may hold other programs' lines too, and those are left to their own rules."""
_QUOTES = "\"'“”‘’«»„"
_STATEMENT = re.compile(r"""[^=#\n]*=[ \t]*(?:'[^']*'|"[^"]*").*|.+""")
"""A line, or several if a quoted value spans them."""
_REFERENCE = re.compile(r"\$\{(?P<name>[^}:]*)(?::-(?P<default>[^}]*))?\}")

logging.getLogger("dotenv").setLevel(logging.ERROR)  # It would call each bad statement line 1.


def read() -> dict[str, str]:
    """Names are in upper case, and empty values are left out."""
    written: dict[str, str] = {}
    for number, key, value, is_literal in _assignments():
        name = key.upper()
        place = f"{name}, in line {number} of .env,"
        if _OURS.fullmatch(name) and "${{" in value:
            raise Fatal(f"{place} holds a platform's reference. Set it on the platform, or give its value.")
        for reference in () if is_literal else _REFERENCE.finditer(value):
            meaning = (os.environ | written).get(reference["name"], reference["default"])
            if meaning is None and _OURS.fullmatch(name):
                raise Fatal(
                    f"{place} has a ${{...}} that is not set. If it is just text, put the value in single quotes."
                )
            value = value.replace(reference[0], meaning or "", 1)
        if _OURS.fullmatch(name) and written.get(name, value) != value:
            raise Fatal(f"{place} is set for the second time. Keep one line; a list takes commas.")
        written[key] = written[name] = value
    return {name: value for name, value in written.items() if value and name == name.upper()}


def _assignments() -> Iterator[tuple[int, str, str, bool]]:
    """Each one's line number, name and value, and whether single quotes keep its $ as it is.

    The parser is given one statement at a time, since in a whole file it passes over bad lines and repeated names.
    """
    text = _text().replace("\\", "\0")  # A backslash is part of a Windows path and never an escape.
    for match in _STATEMENT.finditer(text):
        statement, number = match[0].strip(), text.count("\n", 0, match.start()) + 1
        if not statement or statement.startswith("#"):
            continue
        name, value = next(iter(dotenv_values(stream=io.StringIO(statement), interpolate=False).items()), ("", None))
        if value is None or "\nDURAK_" in statement.upper():
            raise Fatal(f"Line {number} of .env is not NAME=value, or a quote is left open. A comment starts with #.")
        if value:
            yield number, name, value.replace("\0", "\\"), statement.partition("=")[2].lstrip().startswith("'")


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
