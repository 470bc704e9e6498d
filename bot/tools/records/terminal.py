"""Plain lines out. Nothing read from a file is ever markup or an escape sequence here."""

import os
import sys
from typing import NoReturn, TextIO

import typer


def say(*lines: str) -> None:
    """Flushed at once, since a program at the other end of a pipe may be waiting for the answer."""
    try:
        _write(sys.stdout, lines)
    except OSError as error:
        # Python flushes once more as it exits, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            warn(f"The output cannot be written: {error.strerror}.")
        raise typer.Exit(1) from None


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
