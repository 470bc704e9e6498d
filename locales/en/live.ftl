# The live table's own words: plain text. The page fills in the variables, so no message here can choose a variant.

live-title = Durak
live-watching = Watching · { $game }
live-menu = Menu
live-close = Close
live-back = Back
live-to-chat = Back to the chat
live-four-colours = Four-colour deck
live-keys = ← → choose a card, Enter plays it, T takes, D is Done.
live-offline = No connection. Reconnecting…
live-outside = This table opens from Telegram. Go to your chat with the bot, and press Open table by your cards.
live-no-script = The table cannot reach Telegram. Try again, or play on with the buttons in the chat.
live-try-again = Try again
live-play-here = Play here

## Playing.

live-transfer = Transfer
live-choose = Tap where the card should go.
live-several = Several cards
live-tick = Tap the cards that go together.
live-play = Play ({ $count })
live-talk = Talk
live-talk-field = Say it to the table
live-send = Send

## A finished game.

live-replay = Step through the game
live-review = { button-review }
live-previous = Previous move
live-next = Next move
live-turning-point = Turning point
live-step = Bout { $bout }. { $news }
live-attacks = { role-attacker }
live-defends = { role-defender }

## For a screen reader.

live-players = Players
live-hand = Your hand
live-held = Cards: { $cards }
live-piles = Trump: { $trump }. Stock: { $stock }. Discards: { $discards }.
live-unbeaten = { $card }, unbeaten.
live-beaten = { $card }, beaten by { $answer }.
live-playable = { $card }, playable
live-lined-up = { $card }, lined up
live-says = { $name } says: { $text }
live-card-s = { $rank } of spades
live-card-h = { $rank } of hearts
live-card-d = { $rank } of diamonds
live-card-c = { $rank } of clubs
live-rank-j = Jack
live-rank-q = Queen
live-rank-k = King
live-rank-a = Ace
