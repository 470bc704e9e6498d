# Слова живого столу: простий текст. Змінні підставляє сторінка, тому обирати варіанти тут не можна.

live-watching = Ви глядач · { $game }
live-close = Закрити
live-back = Назад
live-offline = Немає зв’язку. Підключаюся…
live-now-at = Тепер ви за іншим столом: { $table }.

## Гра.

live-transfer = Перевести
live-choose = Натисніть, куди покласти карту.
live-trump = Козир
live-trump-s = Козир — піка.
live-trump-h = Козир — чирва.
live-trump-d = Козир — бубна.
live-trump-c = Козир — трефа.
live-partner = напарник
live-your-partners = З вами в команді: { $names }
live-last-bout = Минулий кін
live-who-defended = Хто відбивався:
live-shed = Заразом у відбій:
live-lead = Ходити
live-play = Ходити ({ $count })
live-tap-again = Натисніть її ще раз, щоб походити.
live-tap-again-or-add = Натисніть її ще раз, щоб походити, або додайте таку саму.
live-press-play = Натисніть «Ходити».
live-press-play-or-add = Натисніть «Ходити» або додайте таку саму карту.

## Підказки в першій партії.

live-pointer-play = Натисніть на світлу карту або перетягніть її на стіл.
live-pointer-transfer = Щоб перевести, покладіть карту на «Перевести».
live-pointer-together = Можна походити одразу кількома одного значення: позначте їх.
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
live-team = Команда: { $names }.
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

## Панель, меню й розмова.

live-title = Дурень
live-menu = Меню
live-other-tables = Інші ваші столи
live-to-chat = Повернутися в чат
live-four-colours = Чотириколірна колода
live-by-suit = Сортувати за мастями
live-sounds = Звуки
live-keys = ← → — обрати карту, Enter — зіграти, T — «Беру», D — «Бито».
live-play-here = Грати тут
live-talk = Чат
live-write = Написати
live-talk-field = Сказати всьому столу
live-send = Сказати
live-replay = { button-replay }
live-review = { button-review }
live-says = { $name } каже: { $text }
live-fold = Подивитися на стіл
live-copied = Скопійовано.
live-times-durak = { $durak } із { $games }

## Чому стіл не відкрився.

live-outside = Цей стіл відкривається з Telegram. Зайдіть у чат із ботом і натисніть «Живий стіл» поруч із картами.
live-unsupported = На цьому телефоні чи в цьому браузері стіл не працює. Карти чекають у чаті — грайте там.
live-broken = Зі столом щось не так. Спробуйте ще раз або грайте в чаті — карти чекають там.
live-try-again = Спробувати ще раз
