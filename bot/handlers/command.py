"""A command as people type it."""

import re
from dataclasses import dataclass

from telegram import Message, User

from bot.screens.words import LANGUAGES, words_in
from bot.tables.options import PRESETS
from bot.tables.refusal import Refusal

_COMMAND = re.compile(r"\s*/(\w+)(?:@(\w+))?(?:\s+(.*))?", re.DOTALL)
_PUNCTUATION = re.compile(r"""[=:,"'«»“”‘’`]""")
_ALSO_MEANS = {
    **dict.fromkeys(("true", "yes"), "on"),
    **dict.fromkeys(("false", "no"), "off"),
    **dict.fromkeys(("30", "30sec"), "30s"),
    **dict.fromkeys(("60", "60sec", "1m", "1min"), "60s"),
    **dict.fromkeys(("300", "5m"), "5min"),
    "neighbors": "neighbours",
}


@dataclass(frozen=True)
class Command:
    name: str
    text: str = ""
    """What follows the name."""
    replied_to: User | None = None

    @staticmethod
    def parse(message: Message, username: str) -> "Command | None":
        """None for talk, for a forwarded command, and for another bot's."""
        match = _COMMAND.fullmatch(message.text or "")
        if not match or message.forward_origin or (match[2] or username).lower() != username.lower():
            return None
        # In a forum, every message that answers no other is a reply to the one that made the topic.
        replied = message.reply_to_message
        author = replied.from_user if replied and not replied.forum_topic_created and not replied.sender_chat else None
        return Command(match[1].lower(), (match[3] or "").strip(), author if author and not author.is_bot else None)

    @property
    def words(self) -> list[str]:
        return _PUNCTUATION.sub(" ", self.text).lower().split()

    def preset(self) -> str | None:
        """The preset named, in any of our languages; None if nothing is."""
        if not self.words:
            return None
        if preset := self._named_preset():
            return preset
        raise Refusal("unknown-preset", choices=", ".join(PRESETS))

    def setting(self) -> tuple[str, str]:
        """A key and the word for its value, from "deck 52", "Deck=52" or a preset's name."""
        if preset := self._named_preset():
            return "preset", preset
        key, *rest = self.words
        word = "".join(rest) if key == "preset" else "".join(rest).replace("-", "_")
        return key.replace("-", "_"), _ALSO_MEANS.get(word, word)

    def _named_preset(self) -> str | None:
        typed = _letters(self.text)
        for preset in PRESETS:
            spellings = (preset, *(words_in(language).plain(f"preset-{preset}") for language in LANGUAGES))
            if typed in map(_letters, spellings):
                return preset
        return None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
