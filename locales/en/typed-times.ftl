# The words for a time and a time zone, with commas between. Case does not matter, but each form must be listed.

typed-time =
    { $kind ->
        [in] in
        [at] at
        [o-clock] o'clock
        [noon] noon, midday
        [midnight] midnight
        [each] every, each
        [week] week
        [weekly] weekly
        [small] on, this, for
        [unit] minute, minutes, min, mins, hour, hours, h
        [seconds] seconds, sec, secs, s
        [per-move] a move, per move
        [date] today, tomorrow, weekend, weekends
        [part-am] am, morning
        [part-pm] pm, afternoon
        [part-evening] evening, tonight
        [part-night] night
        [hour-1] one
        [hour-2] two
        [hour-3] three
        [hour-4] four
        [hour-5] five
        [hour-6] six
        [hour-7] seven
        [hour-8] eight
        [hour-9] nine
        [hour-10] ten
        [hour-11] eleven
        [hour-12] twelve
        [half-1] half past twelve
        [half-2] half past one
        [half-3] half past two
        [half-4] half past three
        [half-5] half past four
        [half-6] half past five
        [half-7] half past six
        [half-8] half past seven
        [half-9] half past eight
        [half-10] half past nine
        [half-11] half past ten
        [half-12] half past eleven
        [day-0] monday, mon
        [day-1] tuesday, tue, tues
        [day-2] wednesday, wed
        [day-3] thursday, thu, thur, thurs
        [day-4] friday, fri
        [day-5] saturday, sat
        [day-6] sunday, sun
        [every-0] mondays
        [every-1] tuesdays
        [every-2] wednesdays
        [every-3] thursdays
        [every-4] fridays
        [every-5] saturdays
        [every-6] sundays
       *[none] —
    }

typed-zone-words = in, time
typed-zone-setting = timezone, time zone, zone, tz

# Places that no time zone is named after.
typed-places =
    UTC: UTC, GMT
    Europe/Moscow: MSK, Saint Petersburg, St Petersburg, Kazan
    Europe/Kyiv: Ukraine, Kiev, Kharkiv, Lviv, Odesa, Dnipro
    Europe/Berlin: CET, CEST, Germany, Munich, Hamburg, Frankfurt, Cologne
    Europe/London: UK, England, Scotland, Manchester, Edinburgh
    Europe/Madrid: Spain, Barcelona, Valencia
    Europe/Lisbon: Portugal, Porto
    Europe/Rome: Milan
    Asia/Jerusalem: Tel Aviv, Haifa
    Asia/Kolkata: Delhi, Mumbai
    Asia/Makassar: Bali
    Asia/Shanghai: China, Beijing
    America/New_York: NYC, Eastern, Boston, Washington, Miami, Philadelphia
    America/Chicago: Central, Houston, Dallas, Austin
    America/Los_Angeles: Pacific, California, San Francisco, Seattle
    America/Toronto: Montreal, Ottawa

time-not-understood =
    I didn't understand “{ $words }”, so no game is set. For example: /new{ $at } friday 20:30
    Or “every friday at 8”, or “in 30 min”.
time-needs-an-hour = At what time? Give the hour too, as in /new{ $at } tomorrow 20:30
unknown-zone = I don't know that place. Name a large city in your time zone, or an offset: /settings{ $at } timezone UTC+2
plan-in-the-past = That time has passed.
plan-out-of-reach = A game can be set up to { $days } days ahead.
