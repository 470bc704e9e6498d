# Слова живого стола: простой текст. Переменные подставляет страница, поэтому выбирать варианты здесь нельзя.

live-watching = Вы зритель · { $game }
live-close = Закрыть
live-back = Назад
live-offline = Нет связи. Подключаюсь…

## Игра.

live-transfer = Перевод
live-choose = Нажмите, куда положить карту.
live-several = Несколько карт
live-tick = Отметьте карты, которыми пойдёте.
live-play = Сыграть ({ $count })

## Сыгранная партия.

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
live-card-s = { $rank } пик
live-card-h = { $rank } червей
live-card-d = { $rank } бубен
live-card-c = { $rank } треф
live-rank-j = Валет
live-rank-q = Дама
live-rank-k = Король
live-rank-a = Туз
