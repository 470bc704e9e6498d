## The period of a count.

period-tonight = Tonight
period-week = Week
period-month = Month
period-all = All time
month-name = { $month }
month-earlier = ‹ { $month }
month-later = { $month } ›
count-month-title = <b>Times durak, { $month }</b>
month-to-come = That month has not begun yet.
unknown-period = I do not know that period. After /duraks{ $at } put one of: tonight, week, month, all. Or a month: january, last month.

## In a month's first result. $month has the form that it has in a date.

month-durak =
    { $count ->
        [1] 👑 Durak of { $month }: <b>{ $names }</b>
       *[other] 👑 Duraks of { $month }: <b>{ $names }</b>
    }
month-best =
    { $count ->
        [1] ⭐ Best player of { $month }: <b>{ $names }</b>
       *[other] ⭐ Best players of { $month }: <b>{ $names }</b>
    }

## What people type, as in typed.ftl. Leave out any word that could mean a period that is not here.

typed-period =
    { $period ->
        [tonight] tonight, today, evening, night, series, this evening, latest evening, this series, last series, latest series
        [week] week, weekly, 7, 7 days, 7 d, last 7 days, past 7 days, this week, the last week, past week
        [month] month, monthly, 30, 30 days, 30 d, last 30 days, past 30 days, the last month, past month
        [this-month] this month, current month
        [last-month] last month, previous month
       *[all] all, all time, alltime, all games, ever, total, overall
    }
typed-around-a-period = please, pls, plz, the, of, in, for, our, my, me, us, durak, fool, table, here, guys, thanks, players, list
typed-after-a-year = year
typed-month =
    { $month ->
        [m1] january, jan
        [m2] february, feb
        [m3] march, mar
        [m4] april, apr
        [m5] may
        [m6] june, jun
        [m7] july, jul
        [m8] august, aug
        [m9] september, sept, sep
        [m10] october, oct
        [m11] november, nov
       *[m12] december, dec
    }
