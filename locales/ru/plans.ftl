## Игра, назначенная на потом.

plan-starts = 🕘 Начало: <b><tg-time unix="{ $unix }" format="wdt">{ $when }</tg-time></b>
plan-weekly =
    🔁 { $day ->
        [0] По понедельникам
        [1] По вторникам
        [2] По средам
        [3] По четвергам
        [4] По пятницам
        [5] По субботам
       *[6] По воскресеньям
    } в { $clock } ({ $city })
plan-advice = Перед началом позову всех, кто записался.
plan-moved = 🔔 <b>Игру перенесли.</b>
plan-called-off = { $table }: игру, на которую вы записались, отменили.
plan-which-zone =
    🕘 <b>По времени какого города?</b> Спрошу один раз.
    Если вашего нет: <code>/settings{ $at } пояс Казань</code>
plan-time-came = 🔔 <b>Пора играть!</b>
lobby-later = Когда играем?
plan-ended =
    { $why ->
        [missed] { $table }: назначенная игра не состоялась — меня в это время не было на связи. Простите!
        [missed-this-week] { $table }: на этой неделе игра не состоялась — меня не было на связи. На следующей всё в силе.
        [unattended] { $table }: три недели подряд игра не собиралась, больше не зову. Чтобы назначить снова, соберите стол и нажмите «Позже».
        [out-of-reach] { $table }: это время уже прошло или до него слишком далеко. Игра не назначена.
        [under-way] { $table }: время пришло, а игра уже идёт.
       *[merged] { $table }: начинается назначенная игра. Я пересадил всех за её стол.
    }
confirm-call-off =
    { $weekly ->
        [yes] Больше не собираться каждую неделю? Ближайшая игра: { $when }.
       *[no] Отменить назначенную игру? Её время: { $when }.
    }
zone-line = 🕘 Часовой пояс: { $city }
plan-at = { $day } { $date } в { $clock } ({ $city })
# Кнопки под вопросом, самые вероятные первыми.
zones-offered = Europe/Moscow Europe/Kyiv Europe/Minsk Asia/Yekaterinburg Asia/Novosibirsk Asia/Almaty Europe/Berlin Asia/Jerusalem America/New_York

button-later = Позже
button-time = Время
button-in = Через { $time }
button-weekly = Каждую неделю
button-start-now = Начать сейчас
button-call-off = Отменить игру

## Всплывающие ответы и отказы: простой текст без разметки.

plan-stands = Игра остаётся в силе.
toast-time-set = Время назначено.
toast-which-zone = Теперь выберите город.
zone-is = Часовой пояс: { $city }. Там сейчас { $clock }.
zone-unset = Часовой пояс ещё не выбран. Напишите город: /settings{ $at } пояс Казань
too-many-plans = Больше игр назначить нельзя: их уже { $limit }. Отменить одну: /cancel{ $at }
weekly-needs-an-hour = Эта игра идёт каждую неделю. Выберите час или сначала выключите «Каждую неделю».
set-for-later = Эта игра назначена на потом. Тот, кто собрал стол, может нажать «Время» и «Начать сейчас».
