## Приглашение.

call =
    { $occasion ->
        [rematch] 🔔 <b>Ещё партию?</b> Жмите «Сесть».
        [roll_call] 🔔 <b>Пора играть!</b> Вы тут?
        [table_ready] 🔔 <b>Пора играть!</b> Вы тут?
        [planned_start] 🔔 <b>Пора играть!</b>
       *[invitation] 🔔 <b>Сыграем в дурака?</b>
    }
call-by =
    { $occasion ->
        [rematch] 🔔 <b>Ещё партию?</b> { $name } зовёт.
        [roll_call] 🔔 <b>Вы тут?</b> { $name } предлагает начать.
        [table_ready] 🔔 <b>{ $name }</b> уже за столом. Вы тут?
        [planned_start] 🔔 <b>Пора играть!</b> { $name } зовёт.
       *[invitation] 🔔 <b>{ $name }</b> зовёт сыграть в дурака.
    }
button-not-today = Не сегодня
button-dont-call = Больше не звать
button-call-me-again = 🔔 Снова звать: { $name }
toast-not-today = Хорошо, в другой раз.
toast-calls-stopped = Больше не позову, пока снова не сыграете вместе. Передумаете — загляните в /settings.
privacy-calls = Приглашения за последние сутки, вам и от вас ({ $calls }), а ещё группы и людей, от чьих приглашений вы отказались ({ $stopped }).

## Позвать всех.

command-call = Позвать тех, кто здесь играет
button-call-everyone = Позвать всех
calling-everyone = 🔔 Зову тех, кто недавно играл: { $count }.
nobody-to-call = Звать некого: остальных уже позвали или они не могут.
called-enough = За сутки всех уже звали дважды. Напишите им сами.
call-in-a-group = Позвать всех можно за стол в группе: отправьте /call там.
members-call = Позвать всех может только участник группы.
members-are-hidden = Мне не видно, кто сейчас в группе. Сделайте меня админом, и я смогу звать всех.

## Перед раздачей.

roll-call-waiting = Ждём: { $names }. Раздам, как только все откликнутся, или через минуту без них.
roll-call-too-few = Ждём: { $names }. Я уже позвал и раздам, как только все откликнутся.
lobby-roll-call = Раздам, когда все откликнутся. Жду не больше { $minutes } мин.
friend-sat-down = 🔔 <b>{ $name }</b> уже за вашим столом.
button-i-am-here = Я тут
lobby-closed = Стол закрыт.
no-regulars = Звать некого: за 60 дней здесь никто не играл.
regulars-are-busy = Звать некого: все уже за столом или играют.
