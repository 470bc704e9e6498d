# The live table's own words: plain text. The page fills in the variables, so no message here can choose a variant.

live-watching = Watching · { $game }
live-close = Close
live-back = Back
live-offline = No connection. Reconnecting…

## Playing.

live-transfer = Transfer
live-choose = Tap where the card should go.
live-several = Several cards
live-tick = Tap the cards that go together.
live-play = Play ({ $count })

## A finished game.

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
live-card-s = { $rank } of spades
live-card-h = { $rank } of hearts
live-card-d = { $rank } of diamonds
live-card-c = { $rank } of clubs
live-rank-j = Jack
live-rank-q = Queen
live-rank-k = King
live-rank-a = Ace
