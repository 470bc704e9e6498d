# Слова живого столу: простий текст. Змінні підставляє сторінка, тому обирати варіанти тут не можна.

live-title = Дурень
live-watching = Ви глядач · { $game }
live-menu = Меню
live-close = Закрити
live-back = Назад
live-to-chat = Повернутися в чат
live-four-colours = Чотириколірна колода
live-keys = ← → — обрати карту, Enter — зіграти, T — «Беру», D — «Бито».
live-offline = Немає зв’язку. Підключаюся…
live-outside = Цей стіл відкривається з Telegram. Зайдіть у чат із ботом і натисніть «Живий стіл» поруч із картами.
live-no-script = Стіл не може зв’язатися з Telegram. Спробуйте ще раз або грайте кнопками в чаті.
live-try-again = Спробувати ще раз
live-play-here = Грати тут

## Гра.

live-transfer = Перевести
live-choose = Натисніть, куди покласти карту.
live-several = Кілька карт
live-tick = Позначте карти, якими підете.
live-play = Зіграти ({ $count })
live-talk = Розмова
live-talk-field = Сказати всьому столу
live-send = Сказати

## Зіграна партія.

live-replay = Переглянути по ходах
live-review = { button-review }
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
live-says = { $name } каже: { $text }
live-card-s = { $rank } пік
live-card-h = { $rank } чирви
live-card-d = { $rank } бубни
live-card-c = { $rank } треф
live-rank-j = Валет
live-rank-q = Дама
live-rank-k = Король
live-rank-a = Туз
