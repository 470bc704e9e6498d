# Начальное меню, сбор игроков и итог партии.

button-new-game = Новая игра
button-how-to-play = Как играть
button-leave-game = Выйти из партии
switch-talk = Чат
button-computers = Компьютер
choose-level = Уровень
choose-seats = Игроков
choose-pace = Время на ход
lobby-rematch-waiting = Раздам, когда все откликнутся.
result-you-won = Победа!
result-you-are-safe = Вы не в дураках!
lobby-passing = Тайный пас: никто не узнает, было ли вам что подкинуть. Быстрый: кому подкинуть нечего, того не ждём, и это видно всем.
rules-carried-over = Правила остались с прошлой партии. Поменять их можно кнопкой «Правила».
more-options-title = Ещё правила
