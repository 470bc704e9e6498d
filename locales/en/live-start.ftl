# Why the live table cannot start. As in live.ftl, no message can choose a variant.

live-outside = This table opens from Telegram. Go to your chat with the bot, and press Open table by your cards.
live-unsupported = The table does not work on this phone or browser. Your cards are in the chat: play on there.
live-broken = Something went wrong at the table. Try again, or play on in the chat: your cards are there.
live-try-again = Try again
