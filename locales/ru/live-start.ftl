# Why the live table cannot start. As in live.ftl, no message can choose a variant.

live-outside = Этот стол открывается из Telegram. Зайдите в чат с ботом и нажмите «Живой стол» рядом с картами.
live-no-script = Стол не может связаться с Telegram. Попробуйте ещё раз или играйте кнопками в чате.
live-try-again = Попробовать ещё раз
