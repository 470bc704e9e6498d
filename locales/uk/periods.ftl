## The period of a count.

period-tonight = Вечір
period-week = Тиждень
period-month = Місяць
period-all = Весь час
month-name = { $month }
month-earlier = ‹ { $month }
month-later = { $month } ›
count-month-title = <b>У дурнях: { $month }</b>
month-to-come = Цей місяць ще не настав.
unknown-period = Не розумію, за який час. Після /duraks{ $at } напишіть одне зі слів: вечір, тиждень, місяць, усе. Або місяць: січень, минулий місяць.

## In a month's first result. $month has the form that it has in a date.

month-durak =
    { $count ->
        [1] 👑 Дурень { $month }: <b>{ $names }</b>
       *[other] 👑 Дурні { $month }: <b>{ $names }</b>
    }
month-best =
    { $count ->
        [1] ⭐ Найкращий гравець { $month }: <b>{ $names }</b>
       *[other] ⭐ Найкращі гравці { $month }: <b>{ $names }</b>
    }

## What people type, as in typed.ftl. Leave out any word that could mean a period that is not here.

typed-period =
    { $period ->
        [tonight] вечір, вечора, сьогодні, серія, серію, цей вечір, останній вечір, ця серія, цю серію, остання серія
        [week] тиждень, тижня, 7 днів, останні 7 днів, останній тиждень, цей тиждень, цього тижня, цьому тижні
        [month] місяць, місяця, 30 днів, останні 30 днів, останній місяць
        [this-month] цей місяць, цього місяця, цьому місяці, поточний місяць
        [last-month] минулий місяць, минулого місяця, минулому місяці, попередній місяць
       *[all] усе, все, весь час, увесь час, усі ігри, усі партії, усього, завжди
    }
typed-around-a-period = будь ласка, в, у, на, за, наш, мій, моя, мої, мою, мені, нам, нас, давай, дурень, дурня, тут, друзі, гравців, список
typed-after-a-year = р, рік, року, році
typed-month =
    { $month ->
        [m1] січень, січня
        [m2] лютий
        [m3] березень, березня
        [m4] квітень, квітня
        [m5] травень, травня
        [m6] червень, червня
        [m7] липень, липня
        [m8] серпень, серпня
        [m9] вересень, вересня
        [m10] жовтень, жовтня
        [m11] листопад
       *[m12] грудень, грудня
    }
