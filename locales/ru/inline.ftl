## Games in any chat, offered by typing the bot's name. The first five are plain text.

inline-placeholder = правила, если хотите
inline-offer = 🃏 Сыграть здесь: { $game }
inline-left-out = Не понял «{ $words }»
inline-no-time = Здесь играют сразу. Назначить время: /new в чате с ботом
inline-not-for-you = Предложить игру нельзя. Почему?
chat-count-title = <b>Кто сколько раз в дураках в этом чате</b>
help-any-chat = Чтобы сыграть с друзьями в любом чате, наберите там <code>@{ $bot }</code> и пробел.
