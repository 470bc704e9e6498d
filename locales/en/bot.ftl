# Help, settings and privacy. $at is "@name_of_the_bot" in a group and empty in private.

language-name = English
description = Play Durak with friends in any group, by invite link, or against the computer. Podkidnoy or Perevodnoy, two to six players. Your hand stays private, a card is one tap, and the group gets one board instead of a flood of messages.
short-description = The card game Durak, with friends or against the computer. Podkidnoy and Perevodnoy, for two to six.

welcome =
    🃏 <b>Durak</b>: get rid of your cards, or be the fool.

    Play the computer right now, invite friends, or add me to a group. New to the game? See /rules.
welcome-last-rules = Last time: { $rules }
greeting = 🃏 I host games of Durak. Press New table or send /new{ $at }, and everyone who wants to play presses Join. I need no admin rights. More in /help{ $at }.
button-play-computer = Play the computer
button-last-rules = Same rules as last time
button-play-friends = Play with friends
button-add-to-group = Add to a group
button-open-private = Open our chat
button-new-game = New game
button-how-to-play = How to play
choose-level = Level
choose-seats = Players
choose-pace = Time for a move
help-group =
    🃏 <b>How to play here</b>
    Send /new{ $at }, press Join, then Deal. Your hand comes in our private chat: tap a card to play it.

    /new{ $at }: a new table; add rules or a time: perevodnoy 52, every friday 20:00
    /cup{ $at }: a championship of three rounds
    /call{ $at }: call those who play here
    /table{ $at }: bring the board back into view
    /leave{ $at }: leave the table
    /duraks{ $at }: the durak count
    /stats{ $at }: your record here
    /games{ $at }: last games, with replays
    /rules{ $at }: learn the game, by the rules we play
    /settings{ $at }: rules, pace, language and look
    /kick{ $at }, /cancel{ $at }: remove a player, end the game
help-private =
    🃏 <b>How to play</b>
    Your hand is one message, and its cards are buttons. The green ones can be played now. You can line up a card to throw in before you are asked. A short line that you type is shown to your table.

    /start: play the computer
    /new: a new table for friends; add rules or a time: perevodnoy 52, every friday 20:00
    /cup: a championship of three rounds
    /hand: bring your hand back into view
    /leave: leave a table
    /duraks, /stats: counts and your record
    /games, /replay, /record: last games, a replay, a game as a file
    /rules: learn the game, by your table's rules
    /settings: language, look, suit signs and talk
    /kick, /cancel: remove a player, end the game
    /privacy: what I store about you

## The command menus.

command-new = New table
command-join = Sit down at the table
command-deal = Deal the cards
command-table = Bring the board back into view
command-hand = Bring my hand back into view
command-leave = Leave the table
command-duraks = The durak count
command-stats = My record
command-record = My last game as a file
command-rules = The rules
command-settings = Settings
command-kick = Remove a player
command-cancel = End the game uncounted
command-privacy = What is stored about me
command-help = How to play
command-start = Play the computer

## Settings.

my-settings =
    ⚙️ <b>Your settings</b>
    Choose your language, whether your hand has a picture of the table, its suit signs, and whether it shows what players say. ♤♡♢♧ stay clear in a dark theme and without colour vision.
group-settings = ⚙️ <b>New tables in this group start with</b>
group-settings-typed = Admins can use the buttons, or type: <code>/settings{ $at } deck 52 pace 30s</code>
look-picture = Picture
look-text = Text only
switch-talk = Table talk
option-talk =
    { $value ->
        [on] Show talk
       *[off] Mute talk
    }
option-members_only =
    { $value ->
        [on] Links seat members only
       *[off] Links seat anyone
    }

## Privacy.

privacy =
    🔐 <b>What I store about you</b>
    Your Telegram id ({ $id }) and name ({ $name }), your username if you have one, your settings, and whether I may write to you.
    Your seat, cards and moves in finished games ({ $games }) and at open tables ({ $tables }). A cancelled game is kept for 12 hours.

    What you say to a table is kept only while it is shown, and I keep nothing else that you write. Erasing leaves an anonymous seat in each game, and other people's counts as they are. The last traces leave my files within a day. I keep only a mark in place of your id, so that a backup does not bring you back. I cannot recall messages already sent, or copies that the operator has made.
privacy-backups =
    My own backups last up to { $days ->
        [one] { $days } day
       *[other] { $days } days
    }, and what you erase stays in them until then. The last one stays longer only if I cannot make a new one.
button-erase = Erase my data
button-erase-confirm = Yes, erase it all
button-keep = Keep it
confirm-erase = Erase everything about you? Your counts cannot be brought back, and stand-ins will finish your open games.
erased = Your data is erased. If you write to me again, I will start afresh.
not-erased = Nothing was erased.

closed-by-restore = I had to go back to a backup, so all open tables are closed and their games do not count. Sorry!
closed-by-restore-message = This table is closed.

## Toasts and refusals: plain text, with no markup.

toast-saved = Saved.
toast-solo-chosen = Now press Play the computer.
stale-button = That button no longer works.
try-again = Telegram did not answer me. Please try again.
went-wrong = Something went wrong, and nothing was changed. Please try again.
too-fast = That is too fast. Please wait a minute.
too-busy = This chat is too busy just now. Please try again in a moment.
anonymous = I cannot tell who you are while you post as a group or channel. Use the buttons, or write as yourself.
admins-only = Only this group's admins can change its settings.
private-only = That is for our private chat.
unknown-command = I do not know that command. See /help{ $at }.
takes-no-words = Nothing was done: /{ $command }{ $at } takes no words after it. Send it alone, or see /help{ $at }.
unknown-setting = I do not know “{ $word }”, so nothing was changed. Try, for example: language en, look text, suits outline, talk off.
unknown-rule = I do not know “{ $word }”, so nothing was changed. Try podkidnoy, perevodnoy, classic or no-draws, and options such as: deck 52, pace 30s, neighbours.
unknown-value = Nothing was changed: { $option } can be { $choices }.
setting-elsewhere =
    { $owner ->
        [table] Nothing was changed: { $option } belongs to a table. Type it after /new.
        [group] Nothing was changed: { $option } is for a group's /settings{ $at }.
       *[person] Nothing was changed: { $option } is for /settings, and your own are in our private chat.
    }
group-not-served = This bot serves only certain groups, and this one ({ $id }) is not among them.
person-not-served = This bot serves only certain groups. Join a table in one of them, or follow its invite link.
