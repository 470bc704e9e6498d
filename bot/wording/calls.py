"""The first line of a call, which is what its notification shows."""

from bot.i18n import Words
from bot.model.lobby.calls import StandingCall
from bot.wording.names import names


def heading(call: StandingCall | None, words: Words) -> str:
    """Without a call, a seat has only been kept."""
    occasion = call.occasion if call else "rematch"
    if call is None or call.caller is None:
        return words.html("call", occasion=occasion)
    return words.html("call-by", occasion=occasion, name=names([call.caller], words)[0])
