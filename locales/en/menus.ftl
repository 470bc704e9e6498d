# The start menu, the lobby and the result.

button-new-game = New game
button-how-to-play = How to play
button-leave-game = Leave the game
switch-talk = Table talk
button-computers = Computer
choose-level = Level
choose-seats = Players
choose-pace = Time for a move
lobby-rematch-waiting = I will deal when everyone has answered.
result-you-won = You won!
result-you-are-safe = You are safe!
lobby-passing = Secret passing: nobody learns whether you had a card to throw in. Quick: whoever has none is not waited for, and everyone sees that.
rules-carried-over = The rules are those of the last game here. Press Rules to change them.
more-options-title = More options
