# Слова живого стола: простой текст. Переменные подставляет страница, поэтому выбирать варианты здесь нельзя.

live-watching = Вы зритель · { $game }
live-close = Закрыть
live-back = Назад
live-offline = Нет связи. Подключаюсь…
live-now-at = Теперь вы за другим столом: { $table }.

## Игра.

live-transfer = Перевод
live-choose = Нажмите, куда положить карту.
live-trump = Козырь
live-trump-s = Козыри — пики.
live-trump-h = Козыри — черви.
live-trump-d = Козыри — бубны.
live-trump-c = Козыри — трефы.
live-partner = напарник
live-your-partners = С вами в команде: { $names }
live-last-bout = Прошлый кон
live-who-defended = Кто отбивался:
live-shed = Заодно в отбой:
live-lead = Ходить
live-play = Ходить ({ $count })
live-tap-again = Нажмите её ещё раз, чтобы пойти.
live-tap-again-or-add = Нажмите её ещё раз, чтобы пойти, или добавьте такую же.
live-press-play = Нажмите «Ходить».
live-press-play-or-add = Нажмите «Ходить» или добавьте такую же карту.

## Подсказки в первой партии.

live-pointer-play = Нажмите на светлую карту или перетащите её на стол.
live-pointer-transfer = Чтобы перевести, положите карту на «Перевод».
live-pointer-together = Можно пойти сразу несколькими одного достоинства: отметьте их.
live-pointer-last-bout = Стрелка справа покажет прошлый кон.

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
live-team = Команда: { $names }.
live-held = Карты: { $cards }
live-piles = Козырь: { $trump }. В колоде: { $stock }. В отбое: { $discards }.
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

## Панель, меню и разговор.

live-title = Дурак
live-menu = Меню
live-other-tables = Другие ваши столы
live-to-chat = Вернуться в чат
live-four-colours = Четырёхцветная колода
live-by-suit = Сортировать по мастям
live-sounds = Звуки
live-keys = ← → — выбрать карту, Enter — сыграть, T — «Беру», D — «Бито».
live-play-here = Играть здесь
live-talk = Чат
live-write = Написать
live-talk-field = Сказать всему столу
live-send = Сказать
live-replay = { button-replay }
live-review = { button-review }
live-says = { $name } говорит: { $text }
live-fold = Посмотреть на стол
live-copied = Скопировано.
live-times-durak = { $durak } из { $games }

## Почему стол не открылся.

live-outside = Этот стол открывается из Telegram. Зайдите в чат с ботом и нажмите «Живой стол» рядом с картами.
live-unsupported = На этом телефоне или в этом браузере стол не работает. Карты ждут в чате — играйте там.
live-broken = Со столом что-то не так. Попробуйте ещё раз или играйте в чате — карты ждут там.
live-try-again = Попробовать ещё раз
