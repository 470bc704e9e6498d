## Партії, де на хід є година або більше. Час Telegram показує кожному за його годинником.

reminder-until = ⏰ { $table }: ваш хід. Термін — <tg-time unix="{ $unix }" format="wt">{ $when }</tg-time>
reminder-last = ⏰ { $table }: час спливає! Термін — <tg-time unix="{ $unix }" format="wt">{ $when }</tg-time>
forced-move =
    { $action ->
        [take] ⏩ Бити не було чим, я взяв за вас.
       *[attack] ⏩ Я походив за вас останньою картою.
    }
rules-only-move = Якщо вибору немає, я ходжу за вас одразу.
