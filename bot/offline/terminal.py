"""Plain lines out. Nothing read from a file is ever markup or an escape sequence here."""

import sys
from typing import NoReturn, TextIO

import typer


def say(*lines: str) -> None:
    """Flushed at once, since a program at the other end of a pipe may be waiting for the answer."""
    _write(sys.stdout, lines)


def warn(line: str) -> None:
    _write(sys.stderr, (line,))


def fail(line: str) -> NoReturn:
    warn(line)
    raise typer.Exit(1)


def printable(text: str) -> str:
    return "".join(char for char in text if char.isprintable())


def _write(stream: TextIO, lines: tuple[str, ...]) -> None:
    text = "".join(f"{printable(line)}\n" for line in lines)
    stream.write(text.encode(stream.encoding, "replace").decode(stream.encoding))
    stream.flush()
