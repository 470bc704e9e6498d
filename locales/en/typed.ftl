# The words that the bot understands, with commas between them. Case, punctuation and endings do not matter, and Cyrillic
# may be typed in Latin letters. The first of a setting's names or values is the one that the bot suggests.

typed-command =
    { $command ->
        [new] game, newgame, play, create, open
        [cup] championship, tournament, champ
        [join] sit, enter
        [call] summon
        [deal] begin, go, startgame
        [table] board, status
        [hand] cards, mycards
        [leave] quit, exit, resign, surrender
        [duraks] durak, top, score, scores, rating, leaderboard
        [stats] stat, statistics, me
        [games] history, past
        [replay] rewind
        [record] export
        [rules] rule
        [settings] setting, set, options, config, language, lang
        [kick] remove
        [cancel] stop, end, abort, close
        [privacy] data
        [help] commands
        [start] menu
        [admin] owner
       *[none] —
    }

typed-setting =
    { $key ->
        [preset] preset, game
        [deck] deck, cards, pack
        [transfer] transfer, transfers
        [throwers] throwers
        [first_bout] first bout
        [lead] lead
        [ask_again] ask again
        [throw_after_take] throw after take
        [draws] draws, draw
        [shed] shed, shedding
        [teams] teams, partners, pairs, doubles, team game
        [places] places
        [next_lead] next lead
        [table_size] table size
        [rounds] rounds
        [passing] passing
        [pace] pace, time, timer, clock, speed
        [language] language, lang
        [look] look
        [members_only] members only
        [suits] suits, suit signs
        [talk] talk, chat
       *[none] —
    }

typed-value =
    { $value ->
        [on] on, yes, true
        [off] off, no, false, mute, muted
        [preset-podkidnoy] podkidnoy, not perevodnoy, normal, regular, standard
        [preset-perevodnoy] perevodnoy
        [preset-classic] classic, classical
        [preset-no-draws] no-draws, nodraws
        [deck-36] 36, 36 deck, 36 card deck
        [deck-52] 52, 52 deck, 52 card deck, full deck
        [deck-24] 24, 24 deck, 24 card deck
        [throwers-all] all, everyone
        [throwers-neighbours] neighbours, neighbors, neighbors throw in
        [teams-off] 1v1, 1 vs 1, 1x1, 1 on 1, every man for himself, free for all
        [teams-on] 2v2, 2 vs 2, 2x2, 2×2, 2 on 2, 2 against 2, two on two, two vs two, two against two
        [teams-threes] 3v3, 3 vs 3, 3x3, 3×3, 3 on 3, 3 against 3, three on three, three vs three, three against three, 3v3 teams, teams of 3
        [lead-several] several
        [lead-single] single
        [next_lead-after_durak] after durak
        [next_lead-lowest_trump] lowest trump
        [passing-secret] secret, hidden
        [passing-open] open, quick, fast
        [pace-30s] 30s, 30, 30 sec, 30 secs, 30 seconds
        [pace-60s] 60s, 60, 60 sec, 60 secs, 60 seconds, 1 m, 1 min, 1 minute
        [pace-5min] 5min, 300, 300 s, 5 m, 5 mins, 5 minutes
        [pace-1h] 1h, 1 hour, hour, an hour, one hour, 60 m, 60 min, 60 minutes
        [pace-24h] 24h, 24 hours, 1 day, day
        [language-en] en, English
        [language-ru] ru, Russian
        [language-uk] uk, ua, Ukrainian
        [look-picture] picture, pictures
        [look-text] text, text only
        [suits-solid] solid, filled
        [suits-outline] outline, outlines, outlined
       *[none] —
    }

typed-without = no, not, without, mute

typed-fillers =
    and, please, pls, plz, now, a move, per move, a, an, the, of, with, to, in, for, at, this, our, my, me, myself, us, let's, lets, i want,
    open a table, open a game, new, one more, another, again, play, start, game, round, match, durak, fool, cards, table, lobby, rules, mode, here, guys, thanks

# Cards and moves, in lower case. A * stands for any ending.
typed-rank =
    { $rank ->
        [r2] two
        [r3] three
        [r4] four
        [r5] five
        [r6] six
        [r7] seven
        [r8] eight
        [r9] nine
        [r10] ten
        [r11] jack
        [r12] queen
        [r13] king
        [r14] ace
       *[none] —
    }

typed-suit =
    { $suit ->
        [spades] s, spade, spades, of spades
        [hearts] h, heart, hearts, of hearts
        [diamonds] d, diamond, diamonds, of diamonds
        [clubs] c, club, clubs, of clubs
       *[none] —
    }

typed-action =
    { $action ->
        [attack] play, lead, throw, throw in
        [beat] beat, beat it, beat with, beat it with
        [transfer] transfer, transfer with
        [take] take, i take, i'll take, i'm taking, take it, i'll take it, take them, beru
        [done] done, i'm done, pass, i pass, bito
       *[none] —
    }

## What the bot answers.

words-left-out = I left out “{ $words }”. { $more }
rules-on-the-lobby = All that can be chosen is under Rules, and the time under Later.
replied-table-gone = That message belongs to no open table, so nothing was done. Send the command on its own.
which-table-too-late = That question is out of date. Send /{ $command }{ $at } again.
talk-table-gone = That was not passed on: nobody is talking at that message's table. Write without replying, or reply to a hand.
talk-not-text = That was not passed on: talk can be text, an emoji or a sticker.
