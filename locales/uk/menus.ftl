# Початкове меню, збір гравців і підсумок на живому столі: те, для чого в чаті немає слів.

button-new-game = Нова гра
button-computers = Комп’ютер
choose-level = Рівень
choose-seats = Гравців
choose-pace = Час на хід
choose-deck = Колода
lobby-rematch-waiting = Роздам, коли всі повернуться.
result-you-won = Перемога!
result-you-are-safe = Ви не в дурнях!
