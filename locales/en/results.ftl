# The end. $who is as in game.ftl.

result-durak =
    { $who ->
        [you] <b>You are the durak!</b>
       *[other] <b>{ $name } is the durak!</b>
    }
result-you-won = You won!
result-you-are-safe = You are safe!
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

## Finished games: /games, a replay that is told in the chat, and a record.

command-games = Last games
command-replay = Replay my last game
games-none = No game has been finished here yet.
games-draw = 🤝 <b>Draw</b>
button-games = Games
button-earlier-games = Earlier ›
button-latest-games = ‹ Latest
button-replay = Replay
button-replay-live = Replay on the table
button-record = Record as a file

telling-trump = Trump <b>{ $trump }</b>
telling-bout = <b>Bout { $number }</b> · { $stock } to draw
telling-takes =
    { $who ->
        [you] You took.
       *[other] { $name } took.
    }
telling-declined =
    { $who ->
        [you] You took, <b>but could have beaten</b>
       *[other] { $name } took, <b>but could have beaten</b>
    }: { $cards }.
replay-not-over = That game is not finished.

no-record = You have no finished game to show yet.
record-caption = <code>durak-bot replay FILE</code> tells this game move by move and checks that the deal was not changed.
record-not-yours = A game's record is only for those who played it.
record-sent = The file is in our chat.
