# The live table: the ways to it from a chat, and what the bot tells its page. The page's own words are in live.ftl.

button-open-table = Open table
button-play-here = Play here instead
hand-resting = 🃏 You have the table of <b>{ $table }</b> open. Your hand comes back here when you close it.
open-table-here = This button opens the table.

socket-takes =
    { $who ->
        [you] You are taking.
       *[other] { $name } is taking.
    }
socket-not-back = not back yet
button-watch = Watch another game
socket-watch-which = Watch which game?

## Refusals: plain text, with no markup.

socket-no-table = There is no such table any more.
socket-no-other-game = No other game is being played here.
socket-typed-move = That reads as a card or a move, so nobody else saw it. To play, tap a card.
socket-not-heard = The message was not sent.
socket-start-me-first = I deal cards in private, so I need you to start me once. Open my chat and press Start.

## Why a page is closed: plain text, with no markup.

socket-not-signed = I cannot tell who you are. Open the table with its button in Telegram.
socket-stale = This page was opened too long ago. Close it, and open the table again.
socket-members-only = Only members of this table's group can watch, and I cannot confirm that you are one.
socket-removed = You were removed from this table.
socket-blocked = The bot's owner has blocked you. You can finish your games in our chat.
socket-erased = Your data is erased, and this page is closed.
socket-replaced = The table is open in another window, so it is closed here.
socket-too-many-watchers = { $limit } people are watching this table already, which is the limit.
socket-full = Too many pages are open just now. You can play in our chat meanwhile.
socket-unavailable = I cannot save moves just now. Trying again…
socket-late = The connection is slow. Trying again…
socket-malformed = I did not understand this page. Close it, and open the table again.
socket-broken = I cannot show this table. Your hand is in our chat.
