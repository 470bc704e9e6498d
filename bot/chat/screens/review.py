"""Where a finished game's loser went wrong: the position, laid out as on a hand, and the verdict under it."""

from bot.i18n import Words
from bot.model.results.review import Review
from bot.wording.advice import verdict_html
from bot.wording.game_text import pair_text
from bot.wording.text import paragraphs
from engine.players.review import LastChance
from engine.state import Phase


def review(found: Review, words: Words) -> str:
    position = found.position
    if position is None:
        return verdict_html(found, words)
    title = words.html("review-turned" if isinstance(found.verdict, LastChance) else "review-already-lost")
    role = "defending" if position.defending else "attacking"
    hands = [
        words.html("review-trump", trump=words.card(position.trump)),
        words.html("review-theirs", cards=words.cards(position.theirs) or "—"),
        words.html("review-mine", cards=words.cards(position.mine) or "—"),
    ]
    if position.phase is Phase.LEAD:
        moment = words.html("review-lead", role=role)
    else:
        moment = words.html("review-taking" if position.phase is Phase.TAKING else "review-table", role=role)
    table = [pair_text(attack, answer, "?", words) for attack, answer in position.table]
    return paragraphs([title, *hands], [moment, *table], verdict_html(found, words))
