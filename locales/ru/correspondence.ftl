## Партии, где на ход даётся час или больше. Время Telegram показывает каждому по его часам.

reminder-until = ⏰ { $table }: ваш ход. Срок — <tg-time unix="{ $unix }" format="wt">{ $when }</tg-time>
reminder-last = ⏰ { $table }: время на исходе! Срок — <tg-time unix="{ $unix }" format="wt">{ $when }</tg-time>
forced-move =
    { $action ->
        [take] ⏩ Бить было нечем, я взял за вас.
       *[attack] ⏩ Я сходил за вас последней картой.
    }
rules-only-move = Если выбора нет, я хожу за вас сразу.
