class Refusal(Exception):
    """Ordinary play: something may not be done. `key` names the sentence in the locales that says why."""

    def __init__(self, key: str, /, **details: str | int) -> None:
        super().__init__(key)
        self.key = key
        self.details = details
