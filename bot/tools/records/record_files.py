"""Records out of a file or standard input. A bad one is reported in its place, and hides no other."""

import json
import sys
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import Annotated, Any, BinaryIO, NamedTuple

import typer

from bot.tools.records.terminal import fail
from engine.record import BadRecord, Record

MAX_BYTES = 1_000_000
MAX_DEPTH = 32
_AN_ARRAY = "a record must be a JSON object, and this is an array; put each record on a line, as `jq -c '.[]'` does"

RecordFile = Annotated[
    str, typer.Argument(metavar="FILE", help="A file of records, or - for standard input, one record a line.")
]


class Entry(NamedTuple):
    line: int
    """Where the record begins, counting from 1."""
    record: Record | BadRecord
    names: object = None
    """Whatever the record has under "names"."""


class _Text(NamedTuple):
    line: int
    content: bytes


def entries(file: str) -> Iterator[Entry]:
    """Ends the command with one line if `file` cannot be read or holds nothing."""
    name = "Standard input" if file == "-" else file
    entry = None
    try:
        for text in _lines(sys.stdin.buffer) if file == "-" else _file_texts(file):
            yield (entry := _read(text))
    except OSError as error:
        fail(f"{name} cannot be read: {error.strerror}.")
    if entry is None:
        fail(f"{name} holds no records.")


def complaint(line: int, error: BadRecord) -> str:
    move = f", move {error.move}" if error.move else ""
    return f"Bad record at line {line}{move}: {error}."


def _file_texts(file: str) -> Iterator[_Text]:
    with open(file, "rb") as stream:
        lines = _lines(stream)
        if first := next(lines, None):
            if _is_binary(first.content):
                fail(f"{file} is not UTF-8 text.")
            yield from _joined(chain([first], lines))


def _is_binary(line: bytes) -> bool:
    """Tells UTF-16 or an archive, where every line would fail, from a record with one bad byte in a name."""
    return b"\0" in line or (not line.lstrip().startswith(b"{") and "\ufffd" in line.decode(errors="replace"))


def _lines(stream: BinaryIO) -> Iterator[_Text]:
    """Every line with something on it. One that is too long is cut just past the limit."""
    longest = MAX_BYTES + len(BOM_UTF8) + len(b"\r\n")
    for number in count(1):
        line = stream.readline(longest)
        if not line:
            return
        content = line.removeprefix(BOM_UTF8).rstrip(b"\r\n")
        if content.strip():
            yield _Text(number, content)
        while len(line) == longest and not line.endswith(b"\n"):
            line = stream.readline(longest)


def _joined(lines: Iterable[_Text]) -> Iterator[_Text]:
    """Puts together the lines of each record that is spread over several."""
    start, last, gathered = 0, 0, bytearray()
    for line in lines:
        if gathered and _continues(line.content):
            if len(gathered) <= MAX_BYTES:
                gathered += b"\n" * (line.line - last) + line.content
            last = line.line
            continue
        if gathered:
            yield _Text(start, bytes(gathered))
            gathered.clear()
        if _opens(line.content):
            start = last = line.line
            gathered += line.content
        else:
            yield line
    if gathered:
        yield _Text(start, bytes(gathered))


def _opens(line: bytes) -> bool:
    if line.strip() == b"[":  # A pretty-printed array is one mistake, and gets one complaint.
        return True
    return line.lstrip().startswith(b"{") and line.count(b"{") > line.count(b"}") and not _is_json(line)


def _continues(line: bytes) -> bool:
    """Going by a line's look keeps a record that was cut short from swallowing the next one."""
    if line.lstrip().startswith(b"{") and b'"format"' in line:
        return False
    return line[0] in b' \t"}],'


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _read(text: _Text) -> Entry:
    try:
        data = _decode(text)
        return Entry(text.line, Record.read(data), data.get("names"))
    except BadRecord as error:
        return Entry(text.line, error)


def _decode(text: _Text) -> Any:
    if len(text.content) > MAX_BYTES:
        raise BadRecord(f"a record takes at most {MAX_BYTES:,} bytes")
    too_deep = BadRecord(f"a record nests at most {MAX_DEPTH} levels deep")
    try:
        data = json.loads(text.content.decode(), object_pairs_hook=_object)
    except BadRecord:
        raise
    except UnicodeDecodeError:
        raise BadRecord("not UTF-8 text") from None
    except json.JSONDecodeError as error:
        if text.content.lstrip().startswith(b"["):
            raise BadRecord(_AN_ARRAY) from None
        place = f"line {text.line + error.lineno - 1}, column {error.colno}"
        raise BadRecord(f"not JSON ({error.msg.removesuffix(' at')} at {place})") from None
    except ValueError:
        raise BadRecord("a number has too many digits") from None
    except RecursionError:
        raise too_deep from None
    if _depth(data) > MAX_DEPTH:
        raise too_deep
    if isinstance(data, list):
        raise BadRecord(_AN_ARRAY)
    return data


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadRecord(f"the key {json.dumps(key[:40])} appears twice")
    return data


def _depth(data: object) -> int:
    depth, level = 0, [data]
    while nested := [value for value in level if isinstance(value, dict | list)]:
        depth += 1
        level = [item for value in nested for item in (value.values() if isinstance(value, dict) else value)]
    return depth
