# Why the live table cannot start. As in live.ftl, no message can choose a variant.

live-outside = Этот стол открывается из Telegram. Зайдите в чат с ботом и нажмите «Живой стол» рядом с картами.
live-unsupported = На этом телефоне или в этом браузере стол не работает. Карты ждут в чате — играйте там.
live-broken = Со столом что-то не так. Попробуйте ещё раз или играйте в чате — карты ждут там.
live-try-again = Попробовать ещё раз
