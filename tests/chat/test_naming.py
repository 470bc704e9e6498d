"""Names going out as mere text, and typed names coming in."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.chat.inbound.updates import parse
from bot.chat.screens.names import as_text
from bot.tables.people import Person, meant_by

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


@given(st.text("aZ1я_,.:/@#$<(·\u200c🎉 ", max_size=12))
@example("x,@someone,/leave")
@example("🎉.ws tg://x $TON")
def test_no_name_is_a_mention_a_command_a_tag_or_a_link(name):
    shown = as_text(name)
    assert not LIVE.search(f"({shown}): {shown}. {shown}")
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
    assert parse({"update_id": 1, "message": message}, "bot").what.whom == 3
