## Games at a pace of an hour or more. Telegram shows each reader the time in their own zone.

reminder-until = ⏰ Your move at { $table }. Deadline: <tg-time unix="{ $unix }" format="wt">{ $when }</tg-time>
reminder-last = ⏰ Time is nearly up at { $table }! Deadline: <tg-time unix="{ $unix }" format="wt">{ $when }</tg-time>
forced-move =
    { $action ->
        [take] ⏩ You had nothing to beat with, so I took for you.
       *[attack] ⏩ I led your last card for you.
    }
rules-only-move = A move that is the only one possible, I make for you at once.
