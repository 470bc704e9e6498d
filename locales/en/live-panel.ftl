# The live table's panel, menu and talk. As in live.ftl, no message can choose a variant.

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
