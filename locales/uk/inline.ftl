## Games in any chat, offered by typing the bot's name. The first five are plain text.

inline-placeholder = правила, якщо хочете
inline-offer = 🃏 Зіграти тут: { $game }
inline-left-out = Не зрозумів «{ $words }»
inline-no-time = Тут грають одразу. Призначити час: /new у чаті з ботом
inline-not-for-you = Запропонувати гру не можна. Чому?
chat-count-title = <b>Хто скільки разів у дурнях у цьому чаті</b>
help-any-chat = Щоб зіграти з друзями в будь-якому чаті, наберіть там <code>@{ $bot }</code> і пробіл.
