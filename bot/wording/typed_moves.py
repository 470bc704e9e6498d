"""Recognising text that names a card or a move, which is never passed on as talk."""

import re
import unicodedata
from functools import cache

from bot.i18n import LANGUAGES, words_in

_SIGNS = "[♠♥♦♣♤♡♢♧❤]"
_SPELLINGS = str.maketrans("ё’ʼ`", "е'''")


def reads_as_a_move(text: str) -> bool:
    """Whether it names a card anywhere, or is nothing but the words of a move, in any of our languages."""
    plain = "".join(char for char in text.lower() if unicodedata.category(char) not in ("Mn", "Cf"))
    a_card, only_a_move = _patterns()
    plain = plain.translate(_SPELLINGS)
    return bool(a_card.search(plain) or only_a_move.fullmatch(plain))


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    def any_of(key: str) -> str:
        """In the locales, a word that ends in * stands for all that begin so."""
        words = {word.strip() for language in LANGUAGES for word in words_in(language).plain(key).split(",")}
        return "(?:{})".format("|".join(re.escape(word).replace(r"\*", r"\w*") for word in sorted(words)))

    number, letter = (
        "(?:10|[2-9])",
        "[{}]".format("".join(r for each in LANGUAGES for r in words_in(each).ranks[-4:]).lower()),
    )
    rank, suit, initial = f"(?:{number}|{any_of('typed-ranks')})", any_of("typed-suits"), any_of("typed-suit-letters")
    with_a_sign = rf"(?<!\w)(?:{rank}|{letter}) ?{_SIGNS}|{_SIGNS} ?(?:{rank}|{letter})(?!\w)"
    in_short = rf"(?:{number}{initial}|[jqk][shdc])+"
    in_words = rf"\b(?:{rank}[ -]?(?:of )?{suit}|{suit} {rank}|{letter} of {suit}|[jqkд] {suit}|{in_short})\b"
    # Alone, "As" or "К пик" is a card. Within a sentence it is more likely a word.
    move_word = rf"(?:{any_of('typed-moves')}|{rank}|(?:{number}|{letter}) ?(?:{suit}|{initial})?)"
    filler = rf"(?:{any_of('typed-move-fillers')}\b\W*)"
    return re.compile(f"{with_a_sign}|{in_words}"), re.compile(rf"\W*{filler}*(?:{move_word}\b\W*){{1,6}}{filler}*")
