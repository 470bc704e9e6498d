# The live table's start menu, lobby and result, where the chat has no words for them.

button-new-game = New game
button-computers = Computer
choose-level = Level
choose-seats = Players
choose-pace = Time for a move
choose-deck = Deck
lobby-rematch-waiting = I will deal when everyone is back.
result-you-won = You won!
result-you-are-safe = You are safe!
