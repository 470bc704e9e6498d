## A game set for later.

plan-starts = 🕘 Starts: <b><tg-time unix="{ $unix }" format="wdt">{ $when }</tg-time></b>
plan-once = At { $clock }, { $city } time
plan-weekly = 🔁 Every week at { $clock }, { $city } time
plan-advice = At that time I will call everyone who has joined.
plan-which-zone =
    🕘 <b>In which city's time?</b> I only ask once.
    For another: <code>/settings{ $at } timezone Lisbon</code>
plan-time-came = 🔔 <b>Time to play!</b>
lobby-later = When shall we play? For any other time: <code>/new{ $at } friday 20:30</code>
plan-ended =
    { $why ->
        [missed] { $table }: the game that was set did not start, because I was offline at its time. Sorry!
        [missed-this-week] { $table }: this week's game did not start, because I was offline at its time. Next week's stands.
        [unattended] { $table }: nobody came three weeks running, so the weekly game is over.
        [out-of-reach] { $table }: that time has passed or is too far ahead, so no game is set.
        [under-way] { $table }: it is time, and the game is already under way.
       *[merged] { $table }: it is time for the game that was set. Your seats have moved to its table.
    }
confirm-call-off =
    { $weekly ->
        [yes] End the weekly game for good? The next is on { $when }.
       *[no] Call off the game that is set for { $when }?
    }
zone-line = 🕘 Time zone: { $city }
plan-at = { $day } { $date } at { $clock } ({ $city })
# The keys under the question, the likeliest first.
zones-offered = Europe/London Europe/Berlin Europe/Kyiv Europe/Moscow Asia/Jerusalem Asia/Almaty America/New_York America/Chicago America/Los_Angeles

button-later = Later
button-time = Time
button-in = In { $time }
button-weekly = Every week
button-start-now = Start now
button-call-off = Call it off

## Toasts and refusals: plain text with no markup.

plan-stands = The game stands.
toast-time-set = The time is set.
toast-which-zone = Now choose a city.
zone-is = Time zone: { $city }. It is { $clock } there now.
zone-unset = No time zone is set yet. Name a city or an offset: /settings{ $at } timezone Lisbon
too-many-plans = No more than { $limit } games can be set for later at once. To call one off: /cancel{ $at }
weekly-needs-an-hour = This game is weekly. Choose an hour, or first switch off Every week.
set-for-later = This game is set for later. Whoever opened it can press Time, then Start now.
