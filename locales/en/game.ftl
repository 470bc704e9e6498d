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
hint = My advice: { $advice }.
advice-attack = play { $cards }
advice-beat = beat { $target } with { $cards }
advice-transfer = transfer with { $cards }
advice-take = take
advice-done = say Done
advice-resign = resign
advice-play-on = play on
why-wins = This wins by force.
why-draws = With best play this draws, and nothing does better.
why-cannot-lose = With best play from here you cannot lose.
why-lost = Against best play every move loses, so hope for a mistake.
why-too-late = Your opponent has no cards left, so no move saves the game.
why-goes-out = It empties your hand.
why-cannot-beat = You cannot beat everything on the table.
why-keeps-trumps = It keeps your trumps.
why-keeps-high-cards = It keeps your high cards.
why-keeps-pair = It keeps your cards of one rank together.
why-gains-trump = There is a trump among the cards you pick up.
why-gains-pair = You pick up a rank that you hold, and cards of one rank go out together.
why-passes-attack = It passes the whole attack on.
why-no-new-rank = Your card's rank is already on the table, so it opens no new rank to throw in.
why-dead-rank = Nobody else holds your card's rank, so it cannot be thrown in.
why-partners-rank = No opponent holds your card's rank, and a partner does not throw in on you.
why-only-beater = It is your only card that beats it.
why-free-discard = The defender is taking, so you get rid of cards for free.
why-unbeatable = The defender cannot beat this attack.
why-costs-a-trump = The defender must spend a trump or take.
why-several = It gets rid of several cards at once.
why-more-to-follow = You hold another of that rank to follow it.
why-partner-follows = Your partner holds that rank too, and can throw it in.
why-cheapest = You have no cheaper card to play here.
why-last-of-rank = The card you play has no pair in your hand, so you break none.
why-judgement = No simple rule decides here; it is my best guess.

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

## The end.

result-durak =
    { $who ->
        [you] <b>You are the durak!</b>
       *[other] <b>{ $name } is the durak!</b>
    }
result-resigned =
    { $who ->
        [you] <b>You resigned, and are the durak.</b>
       *[other] <b>{ $name } resigned, and is the durak.</b>
    }
result-kicked = <b>The stand-in for { $name } is the durak.</b> That seat is not counted.
result-draw = <b>A draw:</b> the last cards went out together. Nobody is the durak.
result-endless = <b>A draw:</b> 50 bouts in a row ended in a take.
result-left-with = Left with: { $cards }
result-order = Out: { $names }
place =
    { $place ->
        [1] 🏆 Winner: { $name }
       *[other] { $place }. { $name }
    }
game-cancelled = The game at { $table } was cancelled, and is not counted.
game-expired = Nobody came back to the game at { $table }. It is closed, and not counted.
table-set-aside = One of your tables was damaged in storage and had to be closed. It is not counted. Sorry! /new opens another.
button-play-again = Play again
button-review = Where did I go wrong?
toast-reviewing = { $ahead ->
        [0] Solving the endgame…
       *[other] You are in line for a review, with { $ahead } ahead of you.
    }
review-waiting = Your review is on its way.
review-failed = I could not solve it just now. Please ask again.
review-turned = <b>The game turned here</b>
review-already-lost = <b>The game was already lost here</b>
review-trump = Trump { $trump } · the stock is empty
review-theirs = Opponent: { $cards }
review-mine = You: { $cards }
review-lead = { $role ->
        [attacking] It was your lead.
       *[defending] It was your opponent's lead.
    }
review-table = { $role ->
        [attacking] You were attacking:
       *[defending] You were defending:
    }
review-taking = { $role ->
        [attacking] Your opponent was taking:
       *[defending] You were taking:
    }
review-chance =
    You chose to <b>{ $played }</b>. The move was to <b>{ $better }</b>: { $outcome ->
        [win] with best play, that wins.
        [draw] with best play, that draws.
       *[draw-at-least] with best play, that draws at least.
    }
review-no-chance = There was no way out. Against best play the game was lost as soon as the ending began: two players and an empty stock.
review-lost-from = Against best play there was no way out from here. What came before is too deep for me to solve.
review-unproved = That ending is too deep for me to solve, so I cannot say.

## Private text that is no command.

typed-move = Moves are made with the buttons. Nobody saw that message.
typed-other = I understand buttons and commands. /start plays a game, /rules teaches it, and /help lists the rest.
talk-too-long = That is too long: a line can have { $limit } characters.
talk-too-fast = Not so fast. Send that again in a few seconds.
talk-not-dealt = The table will hear you once the cards are dealt.
talk-muted = That was not passed on, as you have muted talk. See /settings.
talk-which-table = You are at several tables. To talk at one, reply to its hand.
