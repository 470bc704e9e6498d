# Слова живого столу: простий текст. Змінні підставляє сторінка, тому обирати варіанти тут не можна.

live-watching = Ви глядач · { $game }
live-close = Закрити
live-back = Назад
live-offline = Немає зв’язку. Підключаюся…

## Гра.

live-transfer = Перевести
live-choose = Натисніть, куди покласти карту.
live-several = Кілька карт
live-tick = Позначте карти, якими підете.
live-play = Зіграти ({ $count })

## Зіграна партія.

live-previous = Попередній хід
live-next = Наступний хід
live-turning-point = Переломний момент
live-step = Кін { $bout }. { $news }
live-attacks = { role-attacker }
live-defends = { role-defender }

## Для читання з екрана.

live-players = Гравці
live-hand = Ваші карти
live-held = Карти: { $cards }
live-piles = Козир: { $trump }. У колоді: { $stock }. У відбої: { $discards }.
live-unbeaten = { $card }, треба побити.
live-beaten = { $card }, зверху { $answer }.
live-playable = { $card }, можна зіграти
live-lined-up = { $card }, напоготові
live-card-s = { $rank } пік
live-card-h = { $rank } чирви
live-card-d = { $rank } бубни
live-card-c = { $rank } треф
live-rank-j = Валет
live-rank-q = Дама
live-rank-k = Король
live-rank-a = Туз
