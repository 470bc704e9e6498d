# Several tables in one group, latecomers and invitations.

lobby-tables = Deal will seat you at random at { $count } tables: { $sizes }.
lobby-your-game = 🔔 You have a seat in the next game.
lobby-awaits-others = Another table is about to finish, and I will mix you with its players. Deal starts without them.
lobby-waiting = You are down for the next game, and I will call you when it opens.
board-waiting = 🙋 Next game: { $names }
invitation = { $name } invites you to play Durak ({ $game }) at { $table }.
invitation-unsigned = Come and play Durak ({ $game }) at { $table }.
next-game-offer = No lobby is open at { $table } just now. Press Next game for a seat in the next one.
left-out = The game at { $table } has started without you.

button-next-game = Next game
button-new-link = Replace the link

## Toasts and refusals: plain text, with no markup.

toast-waiting = You are down for the next game, and I will call you when it opens.
toast-link-replaced = This is a new link. The old one no longer works.
already-waiting = You are down for the next game already.
already-playing = You are in a game here. When it ends, press Play again.
already-in-the-cup = You are in the championship here. To play another game, /leave{ $at } it first.
lobby-full = All { $seats } seats are taken or kept. Wait for one to come free, or send me /new in private for a table of your own.
too-many-games = A chat can have { $limit } games at once. Deal when one has ended, or send me /new in private for a table of your own.
no-seat-for-a-computer = Computers only fill up a single table, which seats { $seats }.
kicked-from-here = You were removed from this table, so its link does not seat you.
kick-still-holds = You were removed from this table. You can sit down again when its game is over.
playing-at-another-table = You are at another table here now, so you cannot sit at this one too.
talk-not-seated = You are no longer at that table, so its players do not hear you.
