"""Private text that is no command: talk for the table, or else a pointer to what would work."""

from bot.chat.handlers.context import Answer, Context
from bot.chat.handlers.incoming import Talk
from bot.service import talking
from bot.tables.people import tidy
from bot.tables.talk import LENGTH
from bot.wording.typed_moves import reads_as_a_move


async def talk(context: Context, said: Talk) -> Answer:
    text = tidy(said.text, 2 * LENGTH)
    if reads_as_a_move(text) and await talking.is_playing(context.work, context.actor):
        return context.say("typed-move")
    if text and not reads_as_a_move(text) and await talking.say(context.work, text, said.table, context.actor):
        return Answer()
    return context.say("typed-other")
