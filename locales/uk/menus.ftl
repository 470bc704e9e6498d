# Початкове меню, збір гравців і підсумок партії.

button-new-game = Нова гра
button-how-to-play = Як грати
button-leave-game = Вийти з партії
switch-talk = Чат
button-computers = Комп’ютер
choose-level = Рівень
choose-seats = Гравців
choose-pace = Час на хід
lobby-rematch-waiting = Роздам, коли всі відгукнуться.
result-you-won = Перемога!
result-you-are-safe = Ви не в дурнях!
lobby-passing = Таємний пас: ніхто не дізнається, чи було вам що підкинути. Швидкий: кому підкинути нічого, на того не чекаємо, і це видно всім.
rules-carried-over = Правила лишилися з минулої партії. Змінити їх можна кнопкою «Правила».
more-options-title = Ще правила
