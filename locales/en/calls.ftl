## A call.

call =
    { $occasion ->
        [rematch] 🔔 <b>Another game?</b> Press Join to keep your seat.
        [roll_call] 🔔 <b>Time to play!</b> Are you here?
        [table_ready] 🔔 <b>Time to play!</b> Are you here?
        [planned_start] 🔔 <b>Time to play!</b>
       *[invitation] 🔔 <b>Fancy a game of Durak?</b>
    }
call-by =
    { $occasion ->
        [rematch] 🔔 <b>Another game?</b> { $name } is calling.
        [roll_call] 🔔 <b>Are you here?</b> { $name } is ready to deal.
        [table_ready] 🔔 <b>{ $name }</b> is at the table. Are you here?
        [planned_start] 🔔 <b>Time to play!</b> { $name } is calling.
       *[invitation] 🔔 <b>{ $name }</b> is calling you to play Durak.
    }
button-not-today = Not today
button-dont-call = Don't call me
button-call-me-again = 🔔 Call me again: { $name }
toast-not-today = Another time, then.
toast-calls-stopped = No more such calls, until you play together again. You can undo this in /settings.
privacy-calls = Calls to a game in the last day, to you or from you ({ $calls }), and the groups and people whose calls you have stopped ({ $stopped }).

## Call everyone.

command-call = Call those who play here
button-call-everyone = Call everyone
calling-everyone = 🔔 I am calling those who have played here lately: { $count }.
nobody-to-call = There is nobody to call: the others have been called already, or cannot come.
called-enough = Everyone has been called twice within a day already. Write to them here, or press Invite.
call-in-a-group = I call everyone to a group's table: send /call there.
members-call = Only a member of the group can call everyone.
members-are-hidden = I cannot see who is still in this group. Make me an admin, and I can call everyone.

## Before the deal.

roll-call-waiting = I have called { $names }, and will deal when they answer, or in a minute without them.
roll-call-too-few = I have called { $names }, and will deal when they answer.
lobby-roll-call = I will deal when everyone answers, and wait no more than { $minutes } min.
friend-sat-down = 🔔 <b>{ $name }</b> has sat down at your table.
button-i-am-here = Join
lobby-closed = The table is closed.
no-regulars = There is nobody to call: no one has played here in 60 days.
regulars-are-busy = There is nobody to call: everyone is at a table already.
