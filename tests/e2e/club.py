"""What friends in a group do again and again. Hearts are trumps in stacked deals, unless a test says otherwise."""

from bot.storage.codec import GROUP
from bot.tables.people import Group
from tests.harness import CARD

LONG_GAME = ("6s 7d 8c 9s 10d Jc", "6d 7c 8s 9d 10c Js", "6c 7s 8d 9c 10s Jd")
"""Up to three hands that no two moves can finish."""


async def text_group(world, players, **details):
    """A group whose boards have no picture, which would only slow a test down."""
    group = world.group(players, **details)
    state = GROUP.dump(Group(group.id, group.title, "en", picture=False))
    await world.sql("INSERT INTO groups (id, state) VALUES (:id, :state)", id=group.id, state=state)
    return group


async def club(world, count=2, admin=None, **details):
    """New players and their group. `admin` is the number of the one who runs it."""
    players = await world.players(count)
    admins = [] if admin is None else [players[admin]]
    return players, await text_group(world, players, admins=admins, **details)


async def game(world, count=2, command="/new", **details):
    """New players, their group, and the board of their game."""
    players, group = await club(world, count, **details)
    return players, group, await deal(world, players, group, command)


async def deal(world, players, group, command="/new", **details):
    board = await world.deal(players, group, command, **details)
    await world.settle()
    return board


async def press(player, message, label):
    """Tap, wait until every screen shows what came of it, and return the toast."""
    answer = await player.tap(message, label)
    await player.world.settle()
    return answer.text


async def forge(player, message, data):
    answer = await player.user.press_data(message, data).answered(20)
    await player.world.settle()
    return answer.text


async def play(player, *labels):
    """Tap these buttons of their hand, and return the last toast."""
    for label in labels:
        toast = await press(player, player.hand, label)
    return toast


async def say(player, text, chat=None, **details):
    """Write something, and return the bot's new messages in that chat."""
    chat = chat or player.user.chat
    before = set(player.sees(chat))
    player.user.send(chat, text, **details)
    await player.world.settle()
    return [message for message in player.sees(chat) if message not in before]


async def follow(player, link):
    """Open a link to the bot, and return the last message of that chat."""
    player.user.open_link(link)
    await player.world.settle()
    return player.sees()[-1]


async def invite(player, lobby):
    await press(player, lobby, "Invite")
    link = lobby.button("Copy link").copy_text
    await press(player, lobby, "Back")
    return link


async def add_computer(player, lobby, *levels):
    await player.tap(lobby, "Add computer")
    for level in levels:
        await player.tap(lobby, f"+ {level}")
    await press(player, lobby, "Back")


def doom(stack, count, loser):
    """Stack a deal in which the others hold an ace each, and the loser nothing to beat it with."""
    hands = ["As", "Ad", "Ac"][: count - 1]
    hands.insert(loser, "6c 7c 8c")
    stack(*hands, leader=(loser - 1) % count)


async def play_out(world, players):
    """Everyone plays their first playable card, until no game is left."""
    while await world.until(lambda: [p for p in players if p.choices] or not any(p.playing for p in players)):
        player = next((player for player in players if player.choices), None)
        if player is None:
            break
        await player.move(player.choices[0])
    await world.settle()


async def lose(world, stack, players, group, loser, **details):
    """A short game in the group that `loser` loses. Returns its result."""
    doom(stack, len(players), players.index(loser))
    await world.deal(players, group, **details)
    await play_out(world, players)
    return players[0].sees(group)[-1]


async def time_out(world):
    """Let the clock of whoever is to act run out."""
    before = await world.moves()
    while await world.moves() == before:  # Again only if the machine stood still, which restarts clocks.
        await world.pass_time(61)


def labels(message):
    return [button.label for button in message.buttons]


def playable(player):
    return [button.label for button in player.hand.buttons if button.style and CARD.fullmatch(button.label)]


def seated(lobby):
    return [line.partition(". ")[2] for line in lobby.text.splitlines() if line[:1].isdigit()]


def everything_shown(world):
    """Every message of the bot in every chat, to compare before and after."""
    return [
        (chat.id, message.id, message.content)
        for chat in world.sandbox.chats.values()
        for message in chat.messages
        if message.from_bot
    ]
