## The durak count.

count-line = { $name }: { $durak } of { $games } · { $percent }%
count-and-others = { $names } and { $count } more
count-more = …and { $count } more
count-none = No games between people have been counted yet. /new{ $at } opens a table.
count-title =
    { $period ->
        [tonight] <b>Times durak, latest evening</b>
        [week] <b>Times durak, last 7 days</b>
        [month] <b>Times durak, last 30 days</b>
       *[all] <b>Times durak, all time</b>
    }
count-order = <i>Worst first. A loss at a big table weighs more, and one loss is only bad luck.</i>
count-crowned =
    { $count ->
        [1] 👑 Durak of the evening: <b>{ $name }</b>
       *[other] 👑 Duraks of the evening: <b>{ $name }</b>
    }
count-uncrowned = No durak of the evening: it could all be luck.
count-none-lately = No games between people in this period.
button-every-club = All my tables

## In a result.

series-title = <b>Times durak in this series</b>
result-epaulettes =
    { $count ->
        [1] 🎖 With an epaulette!
       *[other] 🎖🎖 With both epaulettes!
    }

## One person's record.

stats-here = 📊 <b>{ $name }</b> in this group
stats-everywhere = 📊 <b>{ $name }</b> at all tables
stats-none = No finished games yet.
stats-people =
    Durak in { $durak } of { $games ->
        [one] { $games } game
       *[other] { $games } games
    } · { $percent }%
stats-solo = <b>Against the computer</b>
stats-level =
    🤖 { $name }: durak in { $durak } of { $games ->
        [one] { $games } game
       *[other] { $games } games
    } · { $percent }%
stats-streak-safe =
    { $count ->
        [one] Streak: safe in the last game
       *[other] Streak: safe in the last { $count } games
    }
stats-streak-durak =
    { $count ->
        [one] Streak: durak in the last game
       *[other] Streak: durak in the last { $count } games
    }
stats-best-streak =
    { $count ->
        [one] Best streak: { $count } game safe
       *[other] Best streak: { $count } games safe
    }
stats-best-partner = 🤝 Best partner: <b>{ $name }</b> · lost { $durak } of { $games }
stats-unlucky-partner = 🤝 Partner in misfortune: <b>{ $name }</b> · lost { $durak } of { $games }
stats-rivals = <b>Head to head</b> · times durak, { $name } first
stats-rival =
    { $name }: { $mine }–{ $theirs } in { $games ->
        [one] { $games } game
       *[other] { $games } games
    }
stats-epaulettes = 🎖 Epaulettes: { $count }
stats-whose = I cannot tell who that is among this group's players. Give their @username or whole name, or reply to them with /stats{ $at }.
stats-only-mine = Here /stats shows your own record. For someone else's, ask in a group where they play.

## The count against each friend, and challenging one of them.

friends-title = <b>Times durak in your games together</b>
friend-line = <b>{ $name }</b>: { $theirs }, you: { $mine } · { $games ->
        [one] { $games } game
       *[other] { $games } games
    }
friend-partner-line = <b>{ $name }</b> · { $games ->
        [one] { $games } game
       *[other] { $games } games
    } as your partner
button-friends = Friends
button-challenge = Challenge
button-challenge-named = Challenge { $name }
toast-challenged = Challenge sent.
challenge-stranger = You can challenge only someone you have played with.
challenge-not-now = I cannot call { $name } now. Try again tomorrow.
challenge-declined = { $name } cannot play today.
