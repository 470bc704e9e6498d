# Слова живого столу: простий текст. Змінні підставляє сторінка, тому обирати варіанти тут не можна.

live-watching = Ви глядач · { $game }
live-close = Закрити
live-back = Назад
live-offline = Немає зв’язку. Підключаюся…

## Гра.

live-transfer = Перевести
live-choose = Натисніть, куди покласти карту.
live-trump = Козир
live-trump-s = Козир — піка.
live-trump-h = Козир — чирва.
live-trump-d = Козир — бубна.
live-trump-c = Козир — трефа.
live-last-bout = Минулий кін
live-shed = Заразом у відбій:
live-lead = Піти
live-play = Піти ({ $count })
live-tap-again = Натисніть ще раз, щоб піти.
live-tap-again-or-add = Натисніть ще раз або додайте карту.
live-press-play = Натисніть «Піти».
live-press-play-or-add = Натисніть «Піти» або додайте карту.

## Підказки в першій партії.

live-pointer-play = Натисніть світлу карту або тягніть її на стіл.
live-pointer-transfer = Щоб перевести, покладіть карту на «Перевести».
live-pointer-together = Однаковими можна піти разом: натисніть кожну.
live-pointer-last-bout = Стрілка праворуч покаже минулий кін.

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
