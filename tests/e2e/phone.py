"""A phone that lags behind the server, and is tapped by place rather than by button."""

import asyncio
import copy

TWICE, KEYS_CHANGED = "A double tap counts once.", "The keys have just changed. Look, then tap again."
TEXT_LINE = 0.45
"""Its height, in rows of keys."""


class Phone:
    """Shows a chat `lag` behind the server. A place is a height above the chat's bottom, and a share of its width."""

    def __init__(self, world, player, lag=0.0, chat=None):
        self.user, self.chat, self.changed = player.user, chat or player.user.chat, asyncio.Event()
        self.shown = {message: copy.copy(message) for message in self.user.sees(self.chat)}

        def heard(change, message):
            if message.chat is self.chat:
                asyncio.get_running_loop().call_later(lag, self._show, message, copy.copy(message))

        world.sandbox.listen(heard)

    def _show(self, message, as_it_was):
        self.shown[message] = as_it_was
        self.changed.set()

    @property
    def messages(self):
        return [shown for shown in self.shown.values() if not shown.deleted]

    def keys(self):
        """Each with its message, and its lower, left and right edge."""
        height = 0.0
        for message, shown in reversed(self.shown.items()):
            if not shown.deleted:
                for row in reversed(shown.keyboard):
                    for column, button in enumerate(row):
                        yield message, button, height, column / len(row), (column + 1) / len(row)
                    height += 1
                height += TEXT_LINE * (shown.text.count("\n") + 2)

    def place_of(self, wanted, across=0.5):
        fits = (key for key in self.keys() if key[1] is wanted or (isinstance(wanted, str) and wanted in key[1].label))
        _, _, height, left, right = next(fits)
        return height + 0.5, left + across * (right - left)

    def under(self, place):
        y, x = place
        return next(
            ((m, b) for m, b, low, left, right in self.keys() if low <= y < low + 1 and left <= x < right), None
        )

    async def tap(self, place, travels=0.0):
        """The toast, or None if no button of the bot's was there."""
        key = self.under(place)
        await asyncio.sleep(travels)
        return (await self.user.press(*key).answered()).text if key and key[1].data else None

    async def tap_twice(self, label, gap):
        place = self.place_of(label)
        await self.tap(place)
        await asyncio.sleep(gap)
        await self.tap(place)
        await asyncio.sleep(3)

    async def run(self, *labels, gap):
        """Taps the places that these keys have now, whatever comes there. Returns the toasts."""
        keys, taps = self.messages[-1].buttons, []
        fits = [next(key for key in keys if key.label.startswith(label) and "+" not in key.label) for label in labels]
        for place in list(map(self.place_of, fits)):
            taps.append(asyncio.create_task(self.tap(place)))
            await asyncio.sleep(gap)
        await asyncio.sleep(3)
        return await asyncio.gather(*taps)
