# Why the live table cannot start. As in live.ftl, no message can choose a variant.

live-outside = This table opens from Telegram. Go to your chat with the bot, and press Open table by your cards.
live-no-script = The table cannot reach Telegram. Try again, or play on with the buttons in the chat.
live-try-again = Try again
