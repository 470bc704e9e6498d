## Games in any chat, offered by typing the bot's name. The first four are plain text.

inline-placeholder = rules, if you like
inline-offer = 🃏 Play Durak here: { $game }
inline-left-out = Left out: { $words }
inline-not-for-you = You cannot offer a game. See why
chat-count-title = <b>Times durak in this chat</b>
help-any-chat = To play with friends in any chat, type <code>@{ $bot }</code> there, and a space.
