# The live table's panel, menu and talk. As in live.ftl, no message can choose a variant.

live-title = Durak
live-menu = Menu
live-to-chat = Back to the chat
live-four-colours = Four-colour deck
live-keys = ← → choose a card, Enter plays it, T takes, D is Done.
live-play-here = Play here
live-talk = Talk
live-talk-field = Say it to the table
live-send = Send
live-replay = Step through the game
live-review = { button-review }
live-says = { $name } says: { $text }
