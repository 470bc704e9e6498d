# Начальное меню, сбор игроков и итог партии.

button-new-game = Новая игра
button-computers = Компьютер
choose-level = Уровень
choose-seats = Игроков
choose-pace = Время на ход
choose-deck = Колода
lobby-rematch-waiting = Раздам, когда все вернутся.
result-you-won = Победа!
result-you-are-safe = Вы не в дураках!
lobby-passing = Тайный пас: никто не узнает, было ли вам что подкинуть. Быстрый: кому подкинуть нечего, того не ждём, и это видно всем.
rules-carried-over = Правила остались с прошлой партии. Поменять их можно кнопкой «Правила».
