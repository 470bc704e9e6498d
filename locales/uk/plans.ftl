## Гра, призначена на потім.

plan-starts = 🕘 Початок: <b><tg-time unix="{ $unix }" format="wdt">{ $when }</tg-time></b>
plan-weekly =
    🔁 { $day ->
        [0] Щопонеділка
        [1] Щовівторка
        [2] Щосереди
        [3] Щочетверга
        [4] Щоп’ятниці
        [5] Щосуботи
       *[6] Щонеділі
    } о { $clock } ({ $city })
plan-advice = Перед початком покличу всіх, хто записався.
plan-moved = 🔔 <b>Гру перенесли.</b>
plan-called-off = { $table }: гру, на яку ви записалися, скасували.
plan-which-zone =
    🕘 <b>За часом якого міста?</b> Запитаю один раз.
    Якщо вашого немає: <code>/settings{ $at } пояс Відень</code>
plan-time-came = 🔔 <b>Час грати!</b>
lobby-later = Коли граємо?
plan-ended =
    { $why ->
        [missed] { $table }: призначена гра не відбулася — мене в цей час не було на зв’язку. Вибачте!
        [missed-this-week] { $table }: цього тижня гра не відбулася — мене не було на зв’язку. Наступного все за планом.
        [unattended] { $table }: три тижні поспіль гра не збиралася, більше не кличу. Щоб призначити знову, зберіть стіл і натисніть «Пізніше».
        [out-of-reach] { $table }: цей час уже минув або до нього задалеко. Гру не призначено.
        [under-way] { $table }: час настав, а гра вже триває.
       *[merged] { $table }: починається призначена гра. Я пересадив усіх за її стіл.
    }
confirm-call-off =
    { $weekly ->
        [yes] Більше не збиратися щотижня? Найближча гра: { $when }.
       *[no] Скасувати призначену гру? Її час: { $when }.
    }
zone-line = 🕘 Часовий пояс: { $city }
plan-at = { $day } { $date } о { $clock } ({ $city })
# Кнопки під запитанням, найімовірніші першими.
zones-offered = Europe/Kyiv Europe/Warsaw Europe/Berlin Europe/Prague Europe/London Europe/Madrid Asia/Jerusalem America/New_York America/Toronto

button-later = Пізніше
button-time = Час
button-in = Через { $time }
button-weekly = Щотижня
button-start-now = Почати зараз
button-call-off = Скасувати гру

## Спливні відповіді й відмови: простий текст без розмітки.

plan-stands = Гра лишається за планом.
toast-time-set = Час призначено.
toast-which-zone = Тепер оберіть місто.
zone-is = Часовий пояс: { $city }. Там зараз { $clock }.
zone-unset = Часовий пояс ще не обрано. Напишіть місто: /settings{ $at } пояс Львів
too-many-plans = Більше ігор призначити не можна: їх уже { $limit }. Скасувати одну: /cancel{ $at }
weekly-needs-an-hour = Ця гра щотижнева. Оберіть годину або спершу вимкніть «Щотижня».
set-for-later = Цю гру призначено на потім. Той, хто зібрав стіл, може натиснути «Час» і «Почати зараз».
