## Games in any chat, offered by typing the bot's name. All but the last are plain text.

inline-placeholder = правила, якщо хочете
inline-offer = 🃏 Зіграти тут: { $game }
inline-left-out = Не зрозумів «{ $words }»
inline-not-for-you = Запропонувати гру не можна. Чому?
chat-count-title = <b>Хто скільки разів у дурнях у цьому чаті</b>
