# Why the live table cannot start. As in live.ftl, no message can choose a variant.

live-outside = Цей стіл відкривається з Telegram. Зайдіть у чат із ботом і натисніть «Живий стіл» поруч із картами.
live-unsupported = На цьому телефоні чи в цьому браузері стіл не працює. Карти чекають у чаті — грайте там.
live-broken = Зі столом щось не так. Спробуйте ще раз або грайте в чаті — карти чекають там.
live-try-again = Спробувати ще раз
