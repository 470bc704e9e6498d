"""Names going out as mere text, and typed names coming in."""

import re
from random import Random

import pytest

from bot.chat.inbound.updates import parse
from bot.chat.screens.content import BotInfo
from bot.model.options import Timing
from bot.model.people import Person, meant_by
from bot.wording.names import as_text

# Each finds at least what its counterpart in TDLib's MessageEntity.cpp does.
LIVE = re.compile(
    r"(?<!\w)@[a-zA-Z0-9_]"
    r"|(?<![\w/<>])/[a-zA-Z0-9_]"
    r"|#[\w\u200c·]"
    r"|\$(?:1INCH|[A-Z])"
    r"|://"
    r"|\.(?:\w|[^\x00-\xbf\u2060])"
)
PEOPLE = [Person(1, "Mia", "en"), Person(2, "Oleg Ёж", "en", username="mia"), Person(3, "Oleg B.", "en", username="ob")]


def test_no_name_is_a_mention_a_command_a_tag_or_a_link():
    random = Random(1)
    drawn = ("".join(random.choices("aZ1я_,.:/@#$<(·\u200c🎉 ", k=random.randrange(13))) for _ in range(3000))
    for name in ("x,@someone,/leave", "🎉.ws tg://x $TON", *drawn):
        shown = as_text(name)
        assert not LIVE.search(f"({shown}): {shown}. {shown}"), name
        assert shown.replace("\u2060", "") == name


@pytest.mark.parametrize(
    ("typed", "user"),
    [("@Mia,", 2), ("mia", 1), ("«oleg еж»", 2), ("ob", 3), (3, 3), ("Oleg", None), ("@oleg", None), ("", None)],
)
def test_a_typed_name_means_one_person_or_nobody(typed, user):
    person = meant_by(typed, PEOPLE)
    assert (person and person.id) == user


def test_a_text_mention_means_the_person_it_links_to():
    anna, oleg = ({"id": id_, "is_bot": False, "first_name": name} for id_, name in ((1, "Anna"), (3, "Oleg")))
    message = {"message_id": 1, "date": 1, "chat": {"id": -1, "type": "group"}, "from": anna, "text": "/kick Mia"}
    message["entities"] = [{"type": "text_mention", "offset": 6, "length": 3, "user": oleg}]
    assert parse({"update_id": 1, "message": message}, BotInfo("bot", Timing(60))).command.whom == 3
