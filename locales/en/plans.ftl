## A game set for later.

plan-starts = 🕘 Starts: <b><tg-time unix="{ $unix }" format="wdt">{ $when }</tg-time></b>
plan-weekly =
    🔁 { $day ->
        [0] Mondays
        [1] Tuesdays
        [2] Wednesdays
        [3] Thursdays
        [4] Fridays
        [5] Saturdays
       *[6] Sundays
    } at { $clock }, { $city } time
plan-advice = When it is time, I will call everyone who has joined.
plan-moved = 🔔 <b>The game has a new time.</b>
plan-called-off = { $table }: the game that you joined has been called off.
plan-which-zone =
    🕘 <b>Whose clock do we go by?</b>
    Choose a city, or reply with your own.
plan-which-zone-on-page = Whose clock do we go by? For another city, reply to this question in the chat.
plan-time-came = 🔔 <b>Time to play!</b>
lobby-later = When shall we play?
plan-ended =
    { $why ->
        [missed] { $table }: the game that was set did not start, because I was offline at its time. Sorry!
        [missed-this-week] { $table }: this week's game did not start, because I was offline at its time. Next week's stands.
        [unattended] { $table }: no game came together three weeks running, so I will stop calling. To set it again, open a table and press Later.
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
zone-is = By your clock it is now { $clock } (time zone: { $city }).
other-zone = No game is set: the time zone here is { $city }. Give the hour by that clock, or change it: /settings{ $at } timezone Lisbon
zone-unset = No time zone is set yet. Name a city or an offset: /settings{ $at } timezone Lisbon
too-many-plans = No more than { $limit } games can be set for later at once. To call one off: /cancel{ $at }
weekly-needs-an-hour = This game is weekly. Choose an hour, or first switch off Every week.
set-for-later = This game is set for later. Whoever opened it can press Time, then Start now.
