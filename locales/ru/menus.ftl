# Начальное меню, сбор игроков и итог на живом столе: то, для чего в чате нет слов.

button-new-game = Новая игра
button-computers = Компьютер
choose-level = Уровень
choose-seats = Игроков
choose-pace = Время на ход
choose-deck = Колода
lobby-rematch-waiting = Раздам, когда все вернутся.
result-you-won = Победа!
result-you-are-safe = Вы не в дураках!
