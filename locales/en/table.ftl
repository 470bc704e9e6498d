# Lobbies, options and the rules. $at is "@name_of_the_bot" in a group and empty in private.

lobby-title = 🃏 <b>Who is in for Durak?</b>
lobby-empty = Nobody is seated yet.
seat-taken = { $number }. { $name }
seat-expected = { $number }. <i>{ $name } · not back yet</i>
lobby-join = Press Join to sit down. It takes two to play.
lobby-need-friends = Invite a friend or add a computer. It takes two to play.
lobby-ready = Anyone seated may press Deal.
lobby-rematch = I will deal when everyone is back. Deal starts without the rest.
lobby-presets = Podkidnoy is the usual game: beat the attack or take it. In Perevodnoy you may also pass it on with a card of the same rank.
lobby-options = Choose a ready set of rules, or tap an option to change it.
lobby-computers = Choose a level to add a computer player.
lobby-suggest-52 = Press Deal, or first choose 52 cards in Rules: with this many players it is a better game.
lobby-invite =
    This link seats your friends:
    { $link }
lobby-cancelled = The lobby at { $table } was closed.
lobby-expired = The lobby at { $table } was closed, as nobody dealt.

button-join = Join
button-deal = Deal
button-rules = Rules
button-invite = Invite
button-add-computer = Add computer
button-leave = Leave
button-back = ‹ Back
button-more-options = More options ›
button-deck = { $value } cards
button-share = Share link
button-copy = Copy link
button-add = + { $name }
button-remove = Remove { $name }
button-new-table = New table
button-these-rules = Play by these rules

## Toasts and refusals: plain text, with no markup.

toast-table-open = The table is open.
toast-seated = You are seated.
toast-dealt = The cards are dealt. Your hand is in our private chat.
toast-dealt-here = The cards are dealt.
toast-resumed = You have a seat there already. Here it is.
toast-left = You left the table.
toast-confirm = Please confirm.
toast-computer-added = A computer sat down.
toast-computer-removed = The computer left.
toast-page =
    { $page ->
        [rules] Choose the rules.
        [options] Tap an option to change it.
        [invite] Share or copy the link.
        [later] Choose a time.
        [computers] Choose a level.
       *[main] Done.
    }
start-me-first = I deal cards in private, so I need you to start me once. Press Join, then Start.
already-seated = You are seated already.
not-seated = You are not seated at this table.
sit-down-first = Press Join first.
table-full = This table is full: it seats { $seats }.
table-closed = That table is closed: the button is from an earlier game.
already-dealt = That game has started already.
not-dealt = The cards are not dealt yet.
next-game-running = The next game has started already.
too-few-players = It takes two to play. Invite a friend or add a computer.
too-many-tables = You are at { $limit } tables already, which is the limit. Finish or leave one first.
deck-too-small = A deck of { $deck } seats only { $seats }.
dead-link = This link has expired: its table is closed.
banned = You cannot join this table, as you are banned from its group.
members-only = This table is for members of its group, and I cannot confirm that you are one. Press Join in the group.
join-by-link = To join a table, follow its invite link or press Join in its group.
no-table-here = No table is open here. /new{ $at } opens one.
no-table-of-yours = You are not at any table.
not-your-game = You are not playing at this table.
not-your-rules = Only whoever opened this table, or an admin, can change its rules.
rules-of-anothers-lobby = The rules were not changed: this table is someone else's. Ask them or an admin. /table{ $at } shows it.
rules-of-a-running-game = The rules were not changed: a game is being played here. Send that again when it is over.
not-your-lobby = Only whoever opened this table, or an admin, can do that.
not-your-question = That question is for someone else.
slow-pace-by-admins = In a group, only an admin can choose 24 hours, in /settings{ $at }.

## Leaving, kicking and cancelling.

which-table =
    { $command ->
        [deal] Deal at which table?
        [leave] Leave which table?
        [kick] Remove a player from which table?
       *[cancel] Cancel which table?
    }
confirm-resign = { $name }, resign the game at { $table }? You will be the durak.
confirm-stand-in = { $name }, leave the game at { $table }? A stand-in will finish it, and the result will be yours.
button-resign = Yes, resign
button-stand-in = Yes, leave
button-stay = Stay
left-game = { $name } left the game.
stayed = The game goes on.
already-out = You are out already, with nothing left to leave.
kick-whom = Remove whom?
kick-whom-else = I cannot tell who that is at this table. Remove whom?
old-question = That question is out of date. Send /kick{ $at } again.
nobody-to-kick = There is nobody else to remove.
cannot-kick = That person is not playing at this table now.
cannot-kick-yourself = You cannot remove yourself. To go, send /leave{ $at }.
kicked = { $name } was removed from the table.
kicked-from-lobby = You were removed from the lobby at { $table }.
you-were-kicked = You were removed from this game.
kicked-uncounted = It does not count for you.
confirm-cancel = End the game at { $table } now? Your word decides it. The game will not be counted, and cannot be brought back.
button-cancel-confirm = Yes, end it
button-play-on = Play on
cancelled = The table is closed. Nothing was counted.
vote-counted = Votes so far: { $votes } of the { $needed } needed. The others can agree with the button by their cards.
vote-carried-cancel = 🗳 The vote is over: the game was cancelled, and is not counted.
vote-carried-kick = 🗳 The vote is over: { $name } was removed from the game.
left-no-vote = You left this game, so you have no vote in it.
one-voice = One voice is never enough for that, and nobody else can vote. You can /leave{ $at }, or in a group ask an admin who is not playing.
players-decide = Once the cards are dealt, that takes most of the players, or an admin who is not playing.
anonymous-may-be-playing = An anonymous admin is playing, so I cannot tell whether it is you. The players can vote instead.

## Options. $value is the word that /settings takes.

preset-podkidnoy = Podkidnoy
preset-perevodnoy = Perevodnoy
preset-classic = Classic
preset-no-draws = No draws
seconds = { $count } s
minutes = { $count } min
hours = { $count } h
pace-line = { $time } a move
lobby-open-passing = Quick passing: everyone sees who has nothing to throw in.
option-passing =
    { $value ->
        [open] Quick passing
       *[secret] Secret passing
    }
rule-passing =
    { $value ->
        [open] Whoever has nothing to add is passed over at once, and everyone sees that.
       *[secret] The attacker always presses Done. The others have { $seconds } s, or more if they press Wait.
    }
option-deck = { $value } cards
option-transfer =
    { $value ->
        [on] With transfers
       *[off] No transfers
    }
option-throwers =
    { $value ->
        [neighbours] Neighbours throw in
       *[all] Everyone throws in
    }
option-first_bout = First bout up to { $value } cards
option-lead =
    { $value ->
        [single] Lead one card only
       *[several] Lead several of a rank
    }
option-ask_again =
    { $value ->
        [on] Ask again after Done
       *[off] Done is final
    }
option-throw_after_take =
    { $value ->
        [on] Throw in after a take
       *[off] A take ends the bout
    }
option-draws =
    { $value ->
        [on] Draws allowed
       *[off] Last out is the durak
    }
option-shed =
    { $value ->
        [on] Shed matching cards
       *[off] No shedding
    }
option-places =
    { $value ->
        [on] Name places too
       *[off] No places
    }
option-next_lead =
    { $value ->
        [lowest_trump] Lowest trump always opens
       *[after_durak] Player after the durak opens
    }

## The rules in full.

rules-title = <b>Durak: { $game }</b>
rules-aim = Get rid of your cards. Whoever is left holding any is the durak, the fool.
rule-deck = The deck has { $value } cards. Everyone gets six, and the rest are the <b>stock</b>. Its open card names the <b>trump</b> suit.
rules-ranks = The <b>ranks</b>, low to high: { $ranks } (jack, queen, king, ace).
rule-lead =
    { $value ->
        [single] <b>Attack.</b> Lead, that is, put down one card. The next player defends.
       *[several] <b>Attack.</b> Lead, that is, put down a card or several of one rank. The next player defends.
    }
rules-defence = <b>Defence.</b> Beat each card with a higher one of its suit; any trump beats the other suits. Or <b>take</b> all that is on the table into your hand.
rule-transfer =
    { $value ->
        [on] Before beating anything you may <b>transfer</b>: add a card of the same rank, and the next player must defend, if they hold enough cards.
       *[off] The attack cannot be passed on.
    }
rule-throwers =
    { $value ->
        [neighbours] <b>Throwing in.</b> The defender's two neighbours may add cards of any rank on the table, or press Done.
       *[all] <b>Throwing in.</b> The others may add cards of any rank on the table, or press Done.
    }
rule-first_bout =
    { $value ->
        [5] An attack holds up to six cards, five in the first bout, and never more than the defender had.
       *[6] An attack holds up to six cards, and never more than the defender had.
    }
rule-ask_again =
    { $value ->
        [on] After Done you are asked again if more cards are played, unless you said it ahead.
       *[off] After Done you are not asked again in that bout, unless the defender takes.
    }
rule-throw_after_take =
    { $value ->
        [on] Cards may still be added after the defender takes.
       *[off] Taking ends the bout at once.
    }
rules-bout-end = That is one <b>bout</b>. If all was beaten, the cards are discarded and the defender leads next; one who took loses the turn. Everyone draws up to six while the stock lasts.
rules-finer-points = <b>The finer points</b>
rules-answering = Once all is beaten, everyone who may throw in is asked at once. You can also answer ahead: tap a card to line it up unseen, or press Done. Cards go down in order, the attacker's first.
rule-shed = After a successful defence the attackers also discard what they could still have thrown in, up to the limit.
rule-draws =
    { $value ->
        [on] <b>The end.</b> With the stock gone, an empty hand is out. If the last cards go out together, it is a draw.
       *[off] <b>The end.</b> With the stock gone, an empty hand is out. If the last cards go out together, whoever ran out last is the durak.
    }
rules-endless = Fifty takes in a row with an empty stock are a draw.
rule-places =
    { $value ->
        [on] The first out wins, and the others take places in order.
       *[off] There is no winner, only a durak.
    }
rule-next_lead =
    { $value ->
        [lowest_trump] The lowest trump opens every game.
       *[after_durak] The lowest trump opens the first game, and the player after the durak opens the next.
    }
rules-pace = <b>Time.</b> You have { $time } a move. After that I move for you, and after two in a row a computer stands in until you are back. Alone against computers there is no clock.
rules-no-clock = <b>Time.</b> Alone against computers there is no clock.
