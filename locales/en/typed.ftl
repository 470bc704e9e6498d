# The words that the bot understands, with commas between them. Case and punctuation do not matter, and Cyrillic may be
# typed in Latin letters. The first of a setting's names or values is the one that the bot suggests.

typed-command =
    { $command ->
        [new] game, newgame, play, create, open
        [join] sit, enter
        [deal] begin, go, startgame
        [table] board, status
        [hand] cards, mycards
        [leave] quit, exit, resign, surrender
        [duraks] durak, top, score, scores, rating, leaderboard
        [stats] stat, statistics, me
        [record] replay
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
        [places] places
        [next_lead] next lead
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
        [preset-podkidnoy] podkidnoy
        [preset-perevodnoy] perevodnoy
        [preset-classic] classic, classical
        [preset-no-draws] no-draws, nodraws
        [deck-36] 36
        [deck-52] 52
        [deck-24] 24
        [throwers-all] all, everyone
        [throwers-neighbours] neighbours, neighbors
        [lead-several] several
        [lead-single] single
        [next_lead-after_durak] after durak
        [next_lead-lowest_trump] lowest trump
        [passing-secret] secret, hidden
        [passing-open] open, quick, fast
        [pace-30s] 30s, 30, 30 sec, 30 secs, 30 seconds
        [pace-60s] 60s, 60, 60 sec, 60 secs, 60 seconds, 1 m, 1 min, 1 minute
        [pace-5min] 5min, 300, 300 s, 5 m, 5 mins, 5 minutes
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

typed-period =
    { $period ->
        [tonight] tonight, today, evening, night, series, yesterday
        [week] week, weekly, 7, 7 days, 7 d
        [month] month, monthly, 30, 30 days, 30 d
        [all] all, all time, alltime, ever, total, overall
       *[any] for, of, the, this, last, latest, past
    }

typed-before =
    { $value ->
        [on] with
        [off] no, without, mute
       *[none] —
    }

typed-fillers = and, please, pls, now, a move, per move
