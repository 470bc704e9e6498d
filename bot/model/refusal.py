from bot.model.phrase import Argument, Phrase


class Refusal(Exception):
    """Ordinary play: something may not be done. `key` names the sentence in the locales that says why."""

    def __init__(self, key: str, /, **details: Argument) -> None:
        super().__init__(key)
        self.key, self.why = key, Phrase(key, **details)
