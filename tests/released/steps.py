"""What the tests of every release do. They look only at what players see and tap."""

import asyncio
import re

from tests.support.screens import CARD, shows_a_game

NEW_BUTTONS = ("Replace the link", "Next game", "Call everyone", "Later")
"""Those that an earlier release did not have."""
OLD_LINK = "?start=hand"
"""A board had a button with it. My cards now leads there."""


def facts(message):
    text = re.sub(r"(🗳.*\d) of \d", r"\1", message.text)  # A majority is now of those who have not gone.
    if not shows_a_game(message):
        text = re.sub(".*[Ww]ith this many players.*", "", text)  # This advice is no longer on every page.
        return re.findall(rf"{CARD.pattern}|\d+|👉|💤|⏰|🗳", re.sub(r"🤖 \w+ \d", "", text))
    # A game was laid out in another order, with its latest moves retold, its discards and its seal.
    players = CARD.split(next(part for part in text.split("\n\n") if "⚔️" in part))[0]
    lines = re.sub("<i>.*?</i>", "", message.html).splitlines()
    return (
        re.findall(r"⚔️|🛡|✅|\d+(?![\d:])", players),
        [card for line in lines if not CARD.sub("", line).strip(" ←?") for card in CARD.findall(line)],
        re.findall(rf"({CARD.pattern}) · \D+(\d+)", re.sub("Last bout.*", "", text))[:1],
        re.findall(r"🗳\D*\d+", text),
        sorted(set(re.findall("👉|💤|⏰", text))),
    )


def keys(message):
    """A hand's cards keep their order. Its other rows have moved, and Take and Done are now always there."""

    def key(button):
        return CARD.findall(button.label), button.style, button.url and button.url.partition("&text=")[0]

    if not shows_a_game(message) or message.chat.id < 0:
        kept = [button for button in message.buttons if not (button.url or "").endswith(OLD_LINK)]
        kept = [button for button in kept if not (button.data or "").startswith("deal ")]  # It was there for one, too.
        # Options have moved between the two pages of rules, so only the fact that there are some is compared.
        options = [button for button in kept if (button.data or "").startswith("option ")]
        return [
            key(button) for button in kept if button.label not in NEW_BUTTONS and button not in options
        ], not options
    verbs = {button: (button.data or "link").split()[0] for button in message.buttons}
    cards = [b for b in verbs if verbs[b] == "blank" or CARD.fullmatch(b.label.lstrip("✓"))]
    others = [button for button in verbs if button not in cards and verbs[button] not in ("not", "ahead")]
    if "hand" in verbs.values():  # Keys that confirm a choice no longer hold it, and those that begin one stay.
        choosing = [key(b) for b in others if verbs[b] not in ("pass", "select") and "+" not in b.label]
        return list(map(key, cards)), sorted(choosing, key=str)
    # A shortcut is now green, and Several cards is only for a lead.
    rest = {b.data: CARD.findall(b.label) if "+" in b.label else key(b) for b in others if verbs[b] != "select"}
    return list(map(key, cards)), sorted(rest.items(), key=str)


def gist(message):
    """What a message says of a table, whatever the wording."""
    return facts(message), keys(message), message.topic, message.photo is not None


def tallies(message):
    return re.findall(r"^(.+: \d+ of \d+) · ", message.text, re.MULTILINE)


async def reply(player, command, chat=None, **details):
    [message] = await player.say(command, chat, **details)
    return message


async def redrawn(old, name, command, chat=None, **details):
    """Have messages posted afresh, each in place of one that the release sent, and return the last."""
    before = old[name].sees(chat)
    fresh = await old[name].say(command, chat, **details)
    replaced = [old.sent[message] for message in before if message.deleted]
    drawn, sent = (sorted(map(gist, messages), key=str) for messages in (fresh, replaced))
    assert drawn == sent, f"{name}: {drawn} in place of {sent}"
    return fresh[-1]


async def play_out(world, players):
    """All their games at once."""
    while any(player.playing for player in players):
        await world.until(lambda: any(p.choices for p in players) or not any(p.playing for p in players))
        await asyncio.gather(*(player.move() for player in players if player.choices))
    await world.settle()
