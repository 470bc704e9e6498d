## Before the deal.

roll-call-waiting = I have called { $names }, and will deal when they answer, or in a minute without them.
roll-call-too-few = I have called { $names }, and will deal when they answer.
lobby-roll-call = I will deal when everyone answers, or in a minute without the rest.
friend-sat-down = 🔔 <b>{ $name }</b> has sat down at your table.
