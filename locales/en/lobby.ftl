# Lobbies, invitations and waiting for the next game. $at is "@name_of_the_bot" in a group and empty in private.

lobby-title = 🃏 <b>Who is in for Durak?</b>
lobby-empty = Nobody is seated yet.
seat-taken = { $number }. { $name }
seat-expected = { $number }. <i>{ $name } · not back yet</i>
lobby-join = Press Join to sit down. It takes two to play.
lobby-need-friends = Invite a friend or add a computer. It takes two to play.
lobby-ready = Anyone seated may press Deal.
lobby-rematch = I will deal when everyone is back. Deal starts without the rest.
lobby-rematch-waiting = I will deal when everyone has answered.
lobby-tables = Deal will seat you at random at { $count } tables: { $sizes }.
lobby-your-game = 🔔 You have a seat in the next game.
lobby-awaits-others = Another table is about to finish, and I will mix you with its players. Deal starts without them.
lobby-waiting = You are down for the next game, and I will call you when it opens.
board-waiting = 🙋 Next game: { $names }
lobby-presets = Podkidnoy is the usual game: beat the attack or take it. In Perevodnoy you may also pass it on with a card of the same rank.
lobby-options = Choose a ready set of rules, or tap an option to change it.
lobby-passing = Secret passing: nobody learns whether you had a card to throw in. Quick: whoever has none is not waited for, and everyone sees that.
rules-carried-over = The rules are those of the last game here. Press Rules to change them.
more-options-title = More options
lobby-computers = Choose a level to add a computer player.
lobby-suggest-52 = Press Deal, or first choose 52 cards in Rules: with this many players it is a better game.
lobby-invite =
    This link seats your friends:
    { $link }
invitation = { $name } invites you to play Durak ({ $game }) at { $table }.
invitation-unsigned = Come and play Durak ({ $game }) at { $table }.
next-game-offer = No lobby is open at { $table } just now. Press Next game for a seat in the next one.
left-out = The game at { $table } has started without you.
lobby-cancelled = The lobby at { $table } was closed.
lobby-expired = The lobby at { $table } was closed, as nobody dealt.

button-join = Join
button-deal = Deal
button-rules = Rules
button-invite = Invite
button-add-computer = Add computer
button-computers = Computer
button-leave = Leave
button-back = ‹ Back
button-more-options = More options ›
button-deck = { $value } cards
button-share = Share link
button-copy = Copy link
button-add = + { $name }
button-remove = Remove { $name }
button-new-table = New table
button-next-game = Next game
button-new-link = Replace the link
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
toast-waiting = You are down for the next game, and I will call you when it opens.
toast-link-replaced = This is a new link. The old one no longer works.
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
already-waiting = You are down for the next game already.
already-playing = You are in a game here. When it ends, press Play again.
already-in-the-cup = You are in the championship here. To play another game, /leave{ $at } it first.
lobby-full = All { $seats } seats are taken or kept. Wait for one to come free, or send me /new in private for a table of your own.
too-many-games = A chat can have { $limit } games at once. Deal when one has ended, or send me /new in private for a table of your own.
no-seat-for-a-computer = Computers only fill up a single table, which seats { $seats }.
kicked-from-here = You were removed from this table, so its link does not seat you.
kick-still-holds = You were removed from this table. You can sit down again when its game is over.
playing-at-another-table = You are at another table here now, so you cannot sit at this one too.
slow-pace-by-admins = In a group, only an admin can choose 24 hours, in /settings{ $at }.
