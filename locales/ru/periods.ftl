## The period of a count.

period-tonight = Вечер
period-week = Неделя
period-month = Месяц
period-all = Всё время
month-name = { $month }
month-earlier = ‹ { $month }
month-later = { $month } ›
count-month-title = <b>В дураках: { $month }</b>
month-to-come = Этот месяц ещё не наступил.
unknown-period = Не пойму, за какое время. После /duraks{ $at } напишите одно из слов: вечер, неделя, месяц, всё. Или месяц: январь, прошлый месяц.

## In a month's first result. $month has the form that it has in a date.

month-durak =
    { $count ->
        [1] 👑 Дурак { $month }: <b>{ $names }</b>
       *[other] 👑 Дураки { $month }: <b>{ $names }</b>
    }
month-best =
    { $count ->
        [1] ⭐ Лучший игрок { $month }: <b>{ $names }</b>
       *[other] ⭐ Лучшие игроки { $month }: <b>{ $names }</b>
    }

## What people type, as in typed.ftl. Leave out any word that could mean a period that is not here.

typed-period =
    { $period ->
        [tonight] вечер, сегодня, серия, этот вечер, последний вечер, эта серия, эту серию, последняя серия
        [week] неделя, 7 дней, последние 7 дней, последняя неделя, эта неделя, эту неделю, этой недели
        [month] месяц, месяца, 30 дней, последние 30 дней, последний месяц, последнего месяца
        [this-month] этот месяц, этом месяце, этого месяца, текущий месяц, текущем месяце, текущего месяца
        [last-month] прошлый месяц, прошлом месяце, прошлого месяца, предыдущий месяц, предыдущем месяце, предыдущего месяца
       *[all] всё, всё время, все игры, все партии, всего, всегда
    }
typed-around-a-period = пожалуйста, плиз, пж, в, во, на, за, у, наш, мой, моя, мои, мою, мне, нам, нас, давай, дурак, здесь, тут, ребята, игроков, список
typed-after-a-year = г, год, года, году
typed-month =
    { $month ->
        [m1] январь, янв
        [m2] февраль, фев, февр
        [m3] март, мар
        [m4] апрель, апр
        [m5] май, мая, мае
        [m6] июнь
        [m7] июль
        [m8] август, авг
        [m9] сентябрь, сент, сен
        [m10] октябрь, окт
        [m11] ноябрь, нояб, ноя
       *[m12] декабрь, дек
    }
