## A championship: its lobby's options, and the words for them.

command-cup = A championship
cup-in-brief =
    🏆 Championship, { $rounds ->
        [one] { $rounds } round
       *[other] { $rounds } rounds
    }
option-rounds =
    { $value ->
        [off] One game
        [one] { $value } round
       *[other] { $value } rounds
    }
option-table_size = Tables of { $value }
rules-cup =
    { $match ->
        [yes] <b>The championship.</b> The same two teams play every round, and the one with more wins is the champion.
       *[no] <b>The championship.</b> The first out gets 10 points and the durak 0. With several tables, the best four then play a final.
    }

typed-number-of =
    { $key ->
        [rounds] { $number } rounds, best of { $number }
        [table_size] tables of { $number }, tables for { $number }, { $number } a table, { $number } per table
       *[none] —
    }
typed-number =
    { $number ->
        [n1] one
        [n2] two
        [n3] three
        [n4] four
        [n5] five
        [n6] six
        [n7] seven
        [n8] eight
        [n9] nine
        [n10] ten
       *[none] —
    }

## The standings. The final is round 0.

cup-title = 🏆 <b>Championship</b>
cup-round =
    { $number ->
        [0] 🏆 Final
       *[other] Round { $number } of { $rounds }
    }
cup-absent =
    { $state ->
        [gone] left
       *[expected] not here
    }
decimal-mark = .
cup-playing =
    { $last ->
        [yes] Round { $number } is on, and is the last.
       *[no] Round { $number } of { $rounds } is on.
    }
cup-playing-final = The final is on: { $names }
cup-breather = ⏱ Round { $number } of { $rounds } follows a { $seconds } s break.
cup-breather-final = ⏱ The final follows a { $seconds } s break: { $names }
cup-next =
    { $number ->
        [0] A break, and then the final: { $names }
       *[other] A break, and then round { $number } of { $rounds }.
    }
cup-too-few = Too few are here. I will deal as soon as enough come back.
cup-points =
    { $final ->
        [yes] The first out gets 10 points, the durak 0. The best four go on to a final.
       *[no] The first out gets 10 points, the durak 0.
    }
cup-then-final = The best four go on to a final.
cup-tie-break =
    { $by ->
        [lot] Points are level, so the last place in the final went by lot.
       *[rounds] Points are level, so the last place in the final went to the stronger finish.
    }
cup-vote = 🗳 Votes to end the championship: { $votes } of { $needed }.
cup-earned =
    { $stand_in ->
        [yes] { $name } +{ $points } <i>(a stand-in finished)</i>
       *[no] { $name } +{ $points }
    }
button-cup = 🏆 Championship
button-next-round = Join the next round
button-standings = Standings
button-to-standings = 🏆 To the standings
button-my-game = My game
button-to-my-game = Back to my game
button-watch-final = Watch the final
button-watch-round = Watch a game
button-end-cup = End the championship
confirm-leave-cup = Leave the championship? It will go on without you.
confirm-end-cup = End the championship? Your word decides it. A round that is under way is played out, and all that was played counts.

## How it ended.

cup-champion =
    { $count ->
        [1] Champion
       *[other] Champions
    }{ $how ->
        [final] , by the final
       *[points] {""}
    }
cup-durak =
    { $count ->
        [1] Durak
       *[other] Duraks
    } of the evening
cup-no-champion = 🤝 <b>The championship is over,</b> with no winner.
stats-titles = 🏆 Championships won: { $count }
privacy-titles = The championships that you won ({ $count }).

## Toasts and refusals: plain text.

cup-joined = You are in, from the next deal.
cup-left = You have left the championship. You can join it again while it lasts.
cup-vote-counted = Votes so far: { $votes } of the { $needed } needed. The others can agree under the standings, or by /cancel{ $at }.
cup-cut-short =
    { $playing ->
        [yes] The championship will end with this round.
       *[no] The championship is ended.
    }
cup-is-ending = The championship is on its last games already.
cup-already-on = A championship is already on here. Deal this one when that has ended.
cup-needs-two = A championship takes at least two people.
cup-rounds = A championship has 1 to { $most } rounds.
cup-takes-nobody =
    { $match ->
        [yes] This championship is between the two teams that began it.
       *[no] It is too late to join this championship.
    }
cup-kick-at-the-table = Players vote on that during a game, at their own table.
too-few-seats = That would seat { $seats }, and there are { $count } of you.
