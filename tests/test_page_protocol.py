"""The commands that the page writes by itself, as `state.d.ts` types them, against their declarations."""

import re
from importlib.resources import files
from typing import get_args, get_type_hints

from bot.live.page_commands import PAGE_COMMANDS
from bot.model.commands import BY_VERB


def typed_commands():
    """Each as the text of its fields' types, by name."""
    protocol = (files("bot.live") / "page" / "state.d.ts").read_text("utf-8")
    union = protocol.partition("export type Command =")[2].partition("\n\n")[0]
    return [dict(re.findall(r"(\w+): ([^;]+)", members)) for members in re.findall(r"\| \{(.*?)\}", union, re.DOTALL)]


def literals(text):
    return re.findall(r'"(.*?)"', text)


def test_each_typed_command_has_the_verb_fields_and_choices_that_the_bot_reads():
    typed = {literals(fields.pop("do"))[0]: fields for fields in typed_commands()}
    assert "move" in typed
    for verb, fields in typed.items():
        kind = BY_VERB[verb]
        assert kind in PAGE_COMMANDS
        assert fields.keys() == set(kind.field_names) - {"table"}, verb
        for name, text in fields.items():
            choices = [each for each in get_args(get_type_hints(kind)[name]) if isinstance(each, str)]
            assert literals(text) == choices, (verb, name)
