# A game in progress. $who is "you" when the sentence is about its reader, and "other" when it is not.

court-ranks = J Q K A
you = You
stand-in = stand-in
unnamed-player = Player
unnamed-group = Group
private-table = Table { $number }
level-easy = Easy
level-normal = Normal
level-strong = Strong
computers-easy = { level-easy }, Rookie, Pupil, Cadet, Junior, Novice
computers-normal = { level-normal }, Neighbour, Gardener, Traveller, Bosun, Uncle
computers-strong = { level-strong }, Pro, Expert, Shark, Maestro, Wizard

## The picture: single short words.

role-attacker = attacks
role-defender = defends
role-taking = takes
role-beaten = all beaten
role-out = out
role-durak = durak
label-stock = stock
label-discards = discards

## The hand and the board.

board-title = <b>Durak</b> · { $game }
piles = Trump <b>{ $trump }</b> · stock { $stock }
seal = 🔒 Deal seal: <code>{ $seal }</code>. The deck is shuffled once, before the first move. After the game its record has the same seal, which proves that no card was swapped.
last-shed = <i>Also discarded: { $cards }</i>
news-lead =
    { $who ->
        [you] You led
       *[other] { $name } led
    } { $cards }.
news-attack =
    { $who ->
        [you] You threw in
       *[other] { $name } threw in
    } { $cards }.
news-beat =
    { $who ->
        [you] You beat
       *[other] { $name } beat
    } { $target } with { $cards }.
news-transfer =
    { $who ->
        [you] You transferred
       *[other] { $name } transferred
    } with { $cards }.
news-resign =
    { $who ->
        [you] You resigned.
       *[other] { $name } resigned.
    }
news-took =
    { $who ->
        [you] You took
       *[other] { $name } took
    } { $count ->
        [one] { $count } card.
       *[other] { $count } cards.
    }
news-beaten = All beaten.
earlier-took =
    { $who ->
        [you] Last bout: you took
       *[other] Last bout: { $name } took
    } { $count ->
        [one] { $count } card.
       *[other] { $count } cards.
    }
earlier-beaten = Last bout: all beaten.
news-out =
    { $who ->
        [you] You have no cards left.
       *[other] { $name } is out.
    }
status-thinking = ⏳ Waiting for { $name }
status-throw-in = ⏳ Anything to throw in?
status-taking =
    { $who ->
        [you] ⏳ You are taking. More may be thrown in.
       *[other] ⏳ { $name } is taking.
    }
status-all-away = 💤 Everyone is away, so the game waits. After an hour anyone may cancel it.
prompt-lead = 👉 <b>Your lead.</b>
prompt-throw-in = 👉 <b>Throw in a card</b>, or press Done.
prompt-taking = 👉 { $name } is taking. <b>Throw in a card?</b>
prompt-beat = 👉 <b>Beat { $cards } or take.</b>
prompt-beat-transfer = 👉 <b>Beat { $cards }, transfer or take.</b>
prompt-transfer = 👉 Nothing to beat with. <b>Transfer or take.</b>
prompt-take = 👉 Nothing to beat with. <b>Press Take.</b>
prompt-choose = 👉 What should { $card } do?
prompt-select = 👉 Tick the cards, then press Play.
prompt-nothing-to-add =
    { $phase ->
        [taking] 👉 { $name } is taking. Nothing to add: <b>press Done.</b>
       *[throw-in] 👉 Nothing to add: <b>press Done.</b>
    }
prompt-countdown =
    { $phase ->
        [taking] 👉 { $name } is taking. <b>Throw in a card?</b>
       *[throw-in] 👉 <b>Throw in a card?</b>
    }{ $clock ->
        [shown] {""}
       *[none] {" "}You have { $seconds } s.
    }
prompt-countdown-nothing =
    { $phase ->
        [taking] 👉 { $name } is taking. Nothing to add: <b>Done</b>, or wait
       *[throw-in] 👉 Nothing to add: <b>Done</b>, or wait
    }{ $clock ->
        [shown] {"."}
       *[none] {" "}{ $seconds } s.
    }
passed-over = ⏰ I went on without your card. To have longer, press <b>Wait</b>.
button-wait = Wait
toast-wait = Take your time.
too-late-to-wait = Too late: the game has moved on.
may-line-up = <i>Tap a lit card now to line it up.</i>
lined-up = Lined up: <b>{ $cards }</b>
tip-take-back = <i>Only you see it. Tap again to take it back.</i>
tip-tap = <i>Tap a green card to play it.</i>
done-for-the-bout = You said Done for this bout.
talk-line = 💬 { $name }: <i>{ $text }</i>
talk-invitation = 💬 <i>Type here to talk to the table.</i>
you-are-out = ✅ You are out.
you-are-away = 💤 You are away, and a stand-in plays for you. To take over, press { button-come-back }.
you-left = 💤 You left, and a stand-in is finishing your game. The result is still yours.
time-ran-out =
    { $action ->
        [done] ⏰ Your time ran out, so I said Done for you.
        [take] ⏰ Your time ran out, so I took for you.
       *[other] ⏰ Your time ran out, so I played your cheapest card.
    }
reminder = ⏰ Your move at { $table }: under { $time } left.
vote-cancel = 🗳 Votes to cancel the game: { $votes } of { $needed }.
vote-next-decides = One more vote ends the game, uncounted.
vote-kick = 🗳 Votes to remove { $name }: { $votes } of { $needed }.

button-take = Take
button-done = Done
# The same button while the defender is taking, for languages whose Done means "beaten".
button-pass = Done
button-beat = Beat { $card }
button-transfer = Transfer
button-select = Several cards…
button-play = Play { $cards }
button-hint = Hint
button-come-back = I'm back
button-my-cards = My cards
button-agree-cancel = Cancel the game

## Toasts: plain text, with no markup.

toast-attack = You played { $cards }
toast-beat = Beaten with { $cards }
toast-transfer = Transferred with { $cards }
toast-take = You take
toast-done = Done
toast-lined-up = Lined up: { $cards }
toast-done-ahead = Done for this bout
toast-done-instead = Done. You keep { $cards }
toast-taken-back = Taken back.
screen-follows = Telegram is making me wait. The screen will follow in { $time }.
done-is-final = You said Done, and at this table that holds for the bout.
come-back-first = You left this game. Press I'm back to play again.
toast-blank = That card is on the table already.
toast-nothing-played = Nothing was played.
toast-welcome-back = Welcome back!
toast-hand-posted = Your hand is at the bottom of the chat.
tapped-twice = A double tap counts once.
keys-changed = The keys have just changed. Look, then tap again.
choose-first = Tap a card first.
toast-ticked = Ticked: { $cards }
toast-none-ticked = No card is ticked.

## Why a move is refused: plain text.

illegal-game_over = The game is over.
illegal-not_playing = You are out of this game already.
illegal-not_your_turn = It is not your turn.
illegal-malformed = That is not a move.
illegal-not_in_hand = { $card } is not in your hand.
illegal-must_lead = It is your lead: play a card.
illegal-must_defend = You are defending: beat the attack or take.
illegal-not_defending = You are not defending now.
illegal-mixed_lead = Cards led together must be of one rank.
illegal-single_lead = At this table a bout opens with one card.
illegal-rank_not_on_table = { $card } matches no rank on the table.
illegal-over_limit = The attack cannot hold that many cards.
illegal-nothing_to_beat = { $card } is not waiting to be beaten.
illegal-too_weak = { $card } does not beat { $target }
illegal-no_transfers = This table plays without transfers.
illegal-transfer_too_late = A card has been beaten, so it is too late to transfer.
illegal-transfer_rank = A transfer needs a card of the attack's rank.
illegal-transfer_short = The next player holds too few cards for a transfer.
old-bout = Too late: that bout is over.
table-changed = The table has just changed. Look again.
hint-solo-only = Hints are only for games against the computer.

## Private text that is no command.

typed-move = Moves are made with the buttons. Nobody saw that message.
typed-other = I understand buttons and commands. /start plays a game, /rules teaches it, and /help lists the rest.
talk-too-long = That is too long: a line can have { $limit } characters.
talk-too-fast = Not so fast. Send that again in a few seconds.
talk-not-dealt = The table will hear you once the cards are dealt.
talk-muted = That was not passed on, as you have muted talk. See /settings.
talk-which-table = You are at several tables. To talk at one, reply to its hand.
talk-not-seated = You are no longer at that table, so its players do not hear you.

## Games at a pace of an hour or more. Telegram shows each reader the time in their own zone.

reminder-until = ⏰ Your move at { $table }. Deadline: <tg-time unix="{ $unix }" format="wt">{ $when }</tg-time>
reminder-last = ⏰ Time is nearly up at { $table }! Deadline: <tg-time unix="{ $unix }" format="wt">{ $when }</tg-time>
forced-move =
    { $action ->
        [take] ⏩ You had nothing to beat with, so I took for you.
       *[attack] ⏩ I led your last card for you.
    }
