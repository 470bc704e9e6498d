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
