# Leaving, kicking and cancelling. $at is "@name_of_the_bot" in a group and empty in private.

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
button-leave-game = Leave the game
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
