"""Telegram's dialect of HTML, parsed into plain text and entities. Offsets are in UTF-16 units."""

import re

from bot.tools.sandbox.errors import ApiError, Json, bad_request

MAX_ENTITIES = 100

_ENTITY_TYPES = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("s", "strike", "del"), "strikethrough"),
    "tg-spoiler": "spoiler",
    "a": "text_link",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "tg-time": "date_time",
}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));?")
_TAG = re.compile(r"""<(/?)([^\s>]*)((?:"[^"]*"|'[^']*'|[^>])*)(>?)""")
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?""")


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def parse_html(source: str) -> tuple[str, list[Json]]:
    pieces: list[str] = []
    entities: list[Json] = []
    opened: list[tuple[str, Json]] = []
    position = offset = 0
    for tag in _TAG.finditer(source):
        pieces.append(_unescape(source[position : tag.start()]))
        offset += utf16_length(pieces[-1])
        position = tag.end()
        name = tag[2].lower()
        if not tag[4]:
            raise _error_at(tag, f"Unclosed {'end' if tag[1] else 'start'} tag")
        if not tag[1]:
            entities.append({**_entity(name, tag), "offset": offset})
            opened.append((name, entities[-1]))
            continue
        if not opened:
            raise _error_at(tag, "Unexpected end tag")
        expected, entity = opened.pop()
        if name and name != expected:
            raise _error_at(tag, "Unmatched end tag", f', expected "</{expected}>", found "</{name}>"')
        entity["length"] = offset - entity["offset"]
    if opened:
        raise _error(f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"')
    pieces.append(_unescape(source[position:]))
    return _trim("".join(pieces), entities)


def _entity(name: str, tag: re.Match[str]) -> Json:
    if name not in _ENTITY_TYPES:
        raise _error_at(tag, f'Unsupported start tag "{name}"')
    attributes = {key: _unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(tag[3])}
    entity: Json = {"type": _ENTITY_TYPES[name]}
    match name:
        case "a":
            entity["url"] = attributes.get("href", "")
        case "blockquote" if "expandable" in attributes:
            entity["type"] = "expandable_blockquote"
        case "tg-time":
            unix, style = attributes.get("unix", ""), attributes.get("format", "")
            if not unix.isdecimal() or not re.fullmatch("r|w?[dD]?[tT]?", style):
                raise _error("Invalid date format used")
            entity.update(unix_time=int(unix), date_time_format=style)
    return entity


def _trim(text: str, entities: list[Json]) -> tuple[str, list[Json]]:
    """Drop the white space around a text, and the entities that leaves empty."""
    trimmed = text.strip()
    cut, size = len(text) - len(text.lstrip()), utf16_length(trimmed)
    for entity in entities:
        start = entity["offset"] - cut
        entity["offset"] = max(start, 0)
        entity["length"] = min(start + entity["length"], size) - entity["offset"]
    return trimmed, [entity for entity in entities if entity["length"] > 0][:MAX_ENTITIES]


def _unescape(text: str) -> str:
    def character(reference: re.Match[str]) -> str:
        if reference[1]:
            return _NAMED[reference[1]]
        code = int(reference[2]) if reference[2] else int(reference[3], 16)
        return chr(code) if 0 < code < 0x10FFFF else reference[0]

    return _REFERENCE.sub(character, text) if "&" in text else text


def _error(detail: str) -> ApiError:
    return bad_request(f"can't parse entities: {detail}")


def _error_at(tag: re.Match[str], problem: str, suffix: str = "") -> ApiError:
    return _error(f"{problem} at byte offset {len(tag.string[: tag.start()].encode())}{suffix}")
