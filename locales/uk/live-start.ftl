# Why the live table cannot start. As in live.ftl, no message can choose a variant.

live-outside = Цей стіл відкривається з Telegram. Зайдіть у чат із ботом і натисніть «Живий стіл» поруч із картами.
live-no-script = Стіл не може зв’язатися з Telegram. Спробуйте ще раз або грайте кнопками в чаті.
live-try-again = Спробувати ще раз
