"""Commands and talk as people write them."""

from collections import defaultdict
from itertools import product
from pathlib import Path

from bot.chat.handlers import parsing, typed_periods
from bot.chat.handlers.typed_commands import COMMANDS
from bot.chat.inbound.updates import parse
from bot.chat.screens.content import BotInfo
from bot.i18n import LANGUAGES, words_in
from bot.model import commands
from bot.model.options import SETTINGS, Timing
from bot.model.refusal import Refusal
from bot.model.snapshot import Snapshot
from bot.wording.typed_moves import is_only_a_move
from bot.wording.typed_words import everyones
from tests.model.tables import game_of, move


def typed_lines():
    for line in Path(__file__).with_name("typed_lines.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            where, meaning = line.strip("[]").split(": ")
        elif line and not line.startswith("#"):
            yield from ((where, text, meaning) for text in line.split(" | "))


def comes_to(where, text, view):
    chat = {"id": 1 if where == "private" else -1, "type": where}
    sender = {"id": 1, "is_bot": False, "first_name": "Anna"}
    message = {"message_id": 1, "date": 1, "chat": chat, "from": sender, "text": text}
    incoming = parse({"update_id": 1, "message": message}, BotInfo("the_bot", Timing(60)))
    command = incoming and incoming.command
    try:
        command = command.read() if isinstance(command, commands.Unread) else command
    except Refusal as refusal:
        command = commands.NotUnderstood(refusal.why)
    match command:
        case commands.NewTableTyped(rules, left_out, when, zone):
            later = ["later", *zone.split()] if when else []
            return ["new", *in_order(rules), *(["without", left_out] if left_out else []), *later]
        case commands.SetZone(zone):
            return ["zone", *zone.split()]
        case commands.ShowRules(rules):
            return ["rules", *in_order(rules)]
        case commands.ChangeSettings(changes):
            return ["settings", *in_order(changes)]
        case commands.ShowCount(period):
            return ["count", period]
        case commands.ShowStats(name=name):
            return ["stats", *name.split()]
        case commands.NotUnderstood(why):
            return ["refused", why.key]
        case commands.AtMyTable(typed):
            return [typed]
        case commands.SayAtMyTable(said):
            return ["held back" if is_only_a_move(said, view) else "passed on"]
        case commands.CallEveryoneHere():
            return ["call"]
        case commands.ShowGames():
            return ["games"]
        case commands.ShowReplay():
            return ["replay"]
        case other:
            return [{commands.JoinHere: "join", commands.Start: "start"}.get(type(other), str(other and type(other)))]


def in_order(settings):
    return [word for pair in sorted(settings.items()) for word in pair]


def test_what_people_type_is_understood():
    view = Snapshot(move(game_of(2, hands=["6s 6c 8d", "7s 10h Qs Kh Ah 6d Jc"]), "0 attack 6s")).view(2)
    read = [(text, meant, " ".join(comes_to(where, text, view))) for where, text, meant in typed_lines()]
    assert len(read) > 300
    assert [(text, got) for text, meant, got in read if got != meant.replace("nothing", "None")] == []


def test_every_setting_can_be_typed_by_its_key_and_as_the_bot_suggests():
    for (key, values), words in product(SETTINGS.items(), map(words_in, LANGUAGES)):
        for word, choice in zip(values, parsing._choices(key, words).split(", "), strict=True):
            for text in (f"{key} {word}", f"{parsing._name(key, words)} {choice}"):
                assert parsing.settings(text, SETTINGS) == {key: word}, text


def test_no_phrase_and_no_name_of_a_command_has_two_meanings():
    meanings = defaultdict(set)
    for key, values in SETTINGS.items():
        for word in values:
            for text in parsing._ways_to_say(key, word):
                meanings[parsing.stems_of(text)].add((key, word))
    for text in everyones("typed-fillers"):
        meanings[parsing.stems_of(text)].add(None)
    for text in everyones("preset-no-draws"):
        meanings.pop(parsing.stems_of(text), None)
    assert {phrase: each for phrase, each in meanings.items() if len(each) > 1} == {}
    assert max(map(len, meanings)) <= parsing._LONGEST_PHRASE
    for command in COMMANDS:
        for name in everyones("typed-command", command=command):
            assert parsing.command_named(name, tuple(COMMANDS)) == command, name


def test_no_word_for_a_period_has_two_meanings():
    meanings = {(stems, None) for stems in typed_periods._small_words()} | set(typed_periods._ways_to_say())
    assert len(dict(meanings)) == len(meanings)
