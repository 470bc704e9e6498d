## Games in any chat, offered by typing the bot's name. The first five are plain text.

inline-placeholder = rules, if you like
inline-offer = 🃏 Play Durak here: { $game }
inline-left-out = Left out: { $words }
inline-no-time = A game here starts now. To set a time, send the bot /new
inline-not-for-you = You cannot offer a game. See why
chat-count-title = <b>Times durak in this chat</b>
help-any-chat = To play with friends in any chat, type <code>@{ $bot }</code> there, and a space.
