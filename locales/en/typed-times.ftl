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
        [small] on, this, next, for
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

typed-zone-setting = timezone, time zone, zone, tz

# Places that no time zone is named after.
typed-places =
    UTC: UTC, GMT
    Europe/Moscow: MSK, Saint Petersburg, St Petersburg, Kazan
    Europe/Kyiv: Ukraine, Kiev, Kharkiv, Lviv, Odesa, Dnipro
    Europe/Berlin: Germany, Munich, Hamburg, Frankfurt, Cologne
    Europe/London: UK, England, Scotland, Manchester, Edinburgh
    Europe/Madrid: Spain, Barcelona, Valencia
    Europe/Lisbon: Portugal, Porto
    Europe/Rome: Milan
    Asia/Jerusalem: Tel Aviv, Haifa
    Asia/Kolkata: Delhi, Mumbai
    Asia/Shanghai: China, Beijing
    America/New_York: NYC, Eastern, Boston, Washington, Miami, Philadelphia
    America/Chicago: Central, Houston, Dallas, Austin
    America/Los_Angeles: Pacific, California, San Francisco, Seattle
    America/Toronto: Montreal, Ottawa

unknown-zone = I don't know that place. Name a large city in your time zone, or an offset: /settings{ $at } timezone UTC+2
plan-out-of-reach = That time has passed, or is more than { $days } days ahead.
