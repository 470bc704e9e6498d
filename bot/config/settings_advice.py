"""What to tell an operator whose settings are misspelt or misplaced. No value is ever quoted."""

import os
import re
from pathlib import Path

from bot.config import env_file
from bot.config.settings import NAMES, NO_TOKEN
from bot.config.spelling import SET_BY_A_PLATFORM, closest_setting

_REAL_TOKEN = re.compile(r"\d+:[\w-]{30,}", re.ASCII)
_MISNAMED_FILES = (".env.txt", "env.txt", "env")


def why_no_token() -> str:
    for name, value in os.environ.items():
        if _REAL_TOKEN.fullmatch(value):
            return f"DURAK_TOKEN is not set, but {name} holds a token. If it is this bot's, rename it to DURAK_TOKEN."
    for file in (env_file.FILE, *map(Path, _MISNAMED_FILES), Path(".env.example")):
        if file.is_file() and _REAL_TOKEN.search(file.read_text("utf-8", "replace")):
            if file == env_file.FILE:
                return "DURAK_TOKEN is not set: its line in .env is a comment. Remove the # before it."
            return f"DURAK_TOKEN is not set: the token is in {file}, which is not read. Name that file .env."
    place = [] if env_file.FILE.is_file() else [f"There is no .env in {Path.cwd()}."]
    return " ".join([NO_TOKEN, *place, *without_effect()])


def without_effect() -> list[str]:
    """A sentence for each. They stop nothing, since each may be meant for another program."""
    sentences = [f"{name} is not read: name it .env." for name in _MISNAMED_FILES if Path(name).is_file()]
    if os.environ.get("DATABASE_URL") and not os.environ.get("DURAK_DATABASE") and Path("durak.db").exists():
        sentences.append("DATABASE_URL has no effect, because durak.db exists. To use it, set DURAK_DATABASE to it.")
    if (authority := os.environ.get("SSL_CERT_FILE")) and not Path(authority).is_file():
        sentences.append("SSL_CERT_FILE has no effect: there is no such file.")
    ours = {name.upper() for name in os.environ if name.upper().startswith("DURAK_")}
    written = env_file.read().keys()
    for name in sorted((ours | written) - NAMES):
        if name not in written and SET_BY_A_PLATFORM.fullmatch(name):
            continue
        if meant := closest_setting(name, NAMES):
            sentences.append(f"{name} is not a setting, and has no effect. Did you mean {meant}?")
        elif name in ours:
            sentences.append(f"{name} is not a setting, and has no effect. See .env.example.")
    return sentences
