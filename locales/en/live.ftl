# The live table's own words: plain text. The page fills in the variables, so no message here can choose a variant.

live-watching = Watching · { $game }
live-close = Close
live-back = Back
live-offline = No connection. Reconnecting…
live-now-at = You are now at another table: { $table }.

## Playing.

live-transfer = Transfer
live-choose = Tap where the card should go.
live-trump = Trump
live-trump-s = Spades are trumps.
live-trump-h = Hearts are trumps.
live-trump-d = Diamonds are trumps.
live-trump-c = Clubs are trumps.
live-partner = partner
live-your-partners = On your team: { $names }
live-last-bout = Last bout
live-who-defended = Defender:
live-shed = Also discarded:
live-lead = Play
live-play = Play ({ $count })
live-tap-again = Tap it again to play it.
live-tap-again-or-add = Tap it again to play, or add a lit card.
live-press-play = Press Play.
live-press-play-or-add = Press Play, or add a lit card.

## A first game's pointers.

live-pointer-play = Tap a lit card, or drag it onto the felt.
live-pointer-transfer = To pass the attack on, drop a card on Transfer.
live-pointer-together = To lead several of a rank, tap each.
live-pointer-last-bout = The arrow on the right shows the last bout.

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
live-team = Team: { $names }.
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

## The panel, the menu and talk.

live-title = Durak
live-menu = Menu
live-other-tables = Your other tables
live-to-chat = Back to the chat
live-four-colours = Four-colour deck
live-by-suit = Sort the hand by suit
live-sounds = Sounds
live-keys = ← → choose a card, Enter plays it, T takes, D is Done.
live-play-here = Play here
live-talk = Talk
live-write = Write a line
live-talk-field = Say it to the table
live-send = Send
live-replay = { button-replay }
live-review = { button-review }
live-says = { $name } says: { $text }
live-fold = Look at the table
live-copied = Copied.
live-times-durak = { $durak } of { $games }

## Why it cannot start.

live-outside = This table opens from Telegram. Go to your chat with the bot, and press Open table by your cards.
live-unsupported = The table does not work on this phone or browser. Your cards are in the chat: play on there.
live-broken = Something went wrong at the table. Try again, or play on in the chat: your cards are there.
live-try-again = Try again
