## Partners before the deal: the option, its rules, and sides in a lobby.

option-teams =
    { $value ->
        [on] 2 vs 2
        [threes] 3 vs 3
       *[off] No pairs
    }
rule-teams =
    <b>Partners.</b> Two teams sit alternately, and only opponents attack and throw in. Nobody sees a partner's cards.
    Once you are out, <b>your partner plays your turns too</b>, in attack and in defence.
rules-aim-teams = Get rid of your cards. The team that is left holding any loses, and each of its players is a durak.
rule-throwers-teams =
    { $value ->
        [neighbours] <b>Throwing in.</b> The attacker and the first opponent after the defender may add cards of any rank on the table, or press Done.
       *[all] <b>Throwing in.</b> The defender's opponents may add cards of any rank on the table, or press Done.
    }

partner-expected = <i>{ $name } (not back yet)</i>
sides-by-lot = 🎲 At random:
teams-join = Choose a team, or press Join to get one at random.
teams-offer = Press Join to sit down. Computers can take any seats that are left.
button-side =
    { $side ->
        [first] Team 🔵
        [second] Team 🟧
       *[random] 🎲 Any
    }
button-deal-pairs = Deal 2 vs 2
button-deal-with-computers =
    { $count ->
        [one] Deal with a computer
       *[other] Deal with { $count } computers
    }

## Toasts and refusals: plain text, with no markup.

teams-short =
    { $count ->
        [one] { $size } vs { $size } needs one more player: a friend or a computer.
       *[other] { $size } vs { $size } needs { $count } more players: friends or computers.
    }
teams-uneven = It is three against one. Let someone change teams, or deal with computers.
teams-too-few-cards = 24 cards are only enough for 2 vs 2. For 3 vs 3, choose 36 or 52.
teams-too-many = Partners play at one table, 2 vs 2 or 3 vs 3, and there are { $count } of you. Play without pairs, or let six play and the rest open another table after the deal.
teams-too-many-for-pairs = There are { $count } of you, which is too many for 2 vs 2.
teams-full = Partners play at one table, and its { $seats } seats are taken. Once it is dealt, /new{ $at } opens another. Without pairs, all can play at once.
toast-side =
    { $side ->
        [first] You are in team 🔵.
        [second] You are in team 🟧.
       *[random] You will get any team that has room.
    }
side-full = That team is full. To change places, one of them first presses 🎲.
seated-side-full = You are seated, but that team is full.
their-computer = The other team chooses its own computer. Or deal, and I will seat one for them.
cannot-kick-an-opponent = In a rematch you cannot remove an opponent. You can leave, or in a group ask an admin.
another-rematch-gathers = Another table is gathering for its rematch. Press Play again once it is dealt.
no-seat-left = { $table }: it is time for the game that was set, and its table has no seat left for you.

## A partner game, after the deal. $names is a side, as in "Anna and Oleg".

status-for-partner = ⏳ Waiting for { $name } (for a partner)
status-for-you = ⏳ Waiting for { $name } (for you)
status-sides-away = 💤 Everyone is away, so the game waits. After three days stand-ins will finish it.
prompt-for-partner =
    { $duty ->
        [lead] 👉 <b>Lead for your partner.</b>
        [beat] 👉 For your partner: <b>beat { $cards } or take.</b>
        [beat-transfer] 👉 For your partner: <b>beat { $cards }, transfer or take.</b>
        [transfer] 👉 For your partner: <b>transfer or take.</b>
       *[take] 👉 For your partner: nothing to beat with. <b>Press Take.</b>
    }
partner-defends = Your partner is defending, and nobody throws in on a partner.
vote-each-side = It takes a vote from each team.
vote-own-side = It takes a vote from team { $mark }.
one-side = That needs a vote from a team where nobody can give one. You can /leave{ $at }, or in a group ask an admin who is not playing.
kicked-from-a-side = It counts for you only if your team loses.

## The result. $reader is "in" or "out" for a loser, by whether they still held cards.

side-in-words = { $others } and { $last }
result-side =
    { $reader ->
        [in] <b>Your team lost.</b> Duraks: { $names }
        [out] You went out, but <b>your team lost.</b> Duraks: { $names }
       *[other] <b>{ $names } are the duraks!</b>
    }
result-your-side-won = Your team won!
result-epaulettes-for =
    { $count ->
        [1] 🎖 An epaulette
       *[other] 🎖🎖 Both epaulettes
    } for { $who ->
        [you] you
       *[other] { $name }
    }!
place-side = 🏆 Winners: { $names }
