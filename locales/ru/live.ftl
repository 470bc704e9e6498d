# Слова живого стола: простой текст. Переменные подставляет страница, поэтому выбирать варианты здесь нельзя.

live-title = Дурак
live-watching = Вы зритель · { $game }
live-menu = Меню
live-close = Закрыть
live-back = Назад
live-to-chat = Вернуться в чат
live-four-colours = Четырёхцветная колода
live-keys = ← → — выбрать карту, Enter — сыграть, T — «Беру», D — «Бито».
live-offline = Нет связи. Подключаюсь…
live-outside = Этот стол открывается из Telegram. Зайдите в чат с ботом и нажмите «Живой стол» рядом с картами.
live-no-script = Стол не может связаться с Telegram. Попробуйте ещё раз или играйте кнопками в чате.
live-try-again = Попробовать ещё раз
live-play-here = Играть здесь

## Игра.

live-transfer = Перевод
live-choose = Нажмите, куда положить карту.
live-several = Несколько карт
live-tick = Отметьте карты, которыми пойдёте.
live-play = Сыграть ({ $count })
live-talk = Разговор
live-talk-field = Сказать всему столу
live-send = Сказать

## Сыгранная партия.

live-replay = Посмотреть по ходам
live-review = { button-review }
live-previous = Предыдущий ход
live-next = Следующий ход
live-turning-point = Переломный момент
live-step = Кон { $bout }. { $news }
live-attacks = { role-attacker }
live-defends = { role-defender }

## Для чтения с экрана.

live-players = Игроки
live-hand = Ваши карты
live-held = Карты: { $cards }
live-piles = Козырь: { $trump }. В колоде: { $stock }. В бито: { $discards }.
live-unbeaten = { $card }, нужно побить.
live-beaten = { $card }, сверху { $answer }.
live-playable = { $card }, можно сыграть
live-lined-up = { $card }, наготове
live-says = { $name } говорит: { $text }
live-card-s = { $rank } пик
live-card-h = { $rank } червей
live-card-d = { $rank } бубен
live-card-c = { $rank } треф
live-rank-j = Валет
live-rank-q = Дама
live-rank-k = Король
live-rank-a = Туз
