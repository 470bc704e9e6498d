# Идущая партия. $who равно "you", когда фраза о самом читателе, и "other", когда о другом игроке.
# Глаголы стоят в настоящем времени: так не нужно знать пол игрока.

court-ranks = В Д К Т
you = Вы
stand-in = автопилот
unnamed-player = Игрок
unnamed-group = Группа
private-table = Стол { $number }
level-easy = Новичок
level-normal = Любитель
level-strong = Мастер
computers-easy = { level-easy }, Ученик, Юнга, Стажёр, Салага, Птенец
computers-normal = { level-normal }, Сосед, Дачник, Попутчик, Боцман, Дядя
computers-strong = { level-strong }, Профи, Знаток, Акула, Маэстро, Ас

## Картинка: по одному короткому слову.

role-attacker = ходит
role-defender = отбивается
role-taking = берёт
role-beaten = бито
role-out = без карт
role-durak = дурак
label-stock = колода
label-discards = отбой

## Карты игрока и стол.

board-title = <b>Дурак</b> · { $game }
piles = Козырь <b>{ $trump }</b> · в колоде { $stock }
seal = 🔒 Код раздачи: <code>{ $seal }</code>. Колоду тасуют один раз, до первого хода. В записи партии будет тот же код — значит, карты никто не подменил.
last-shed = <i>Заодно в отбой: { $cards }</i>
news-lead =
    { $who ->
        [you] Вы пошли
       *[other] { $name } ходит
    }: { $cards }.
news-attack =
    { $who ->
        [you] Вы подкинули
       *[other] { $name } подкидывает
    } { $cards }.
news-beat =
    { $who ->
        [you] Вы побили
       *[other] { $name } отбивается
    }: { $target } ← { $cards }.
news-transfer =
    { $who ->
        [you] Вы перевели
       *[other] { $name } переводит
    }: { $cards }.
news-resign =
    { $who ->
        [you] Вы сдались.
       *[other] { $name } сдаётся.
    }
news-took =
    { $who ->
        [you] Вы взяли
       *[other] { $name } берёт
    } { $count ->
        [one] { $count } карту.
        [few] { $count } карты.
       *[many] { $count } карт.
    }
news-beaten = Бито!
earlier-took =
    Прошлый кон: { $who ->
        [you] вам
       *[other] { $name }
    } +{ $count ->
        [one] { $count } карта.
        [few] { $count } карты.
       *[many] { $count } карт.
    }
earlier-beaten = Прошлый кон: бито.
news-out =
    { $who ->
        [you] Вы вышли.
       *[other] { $name } выходит.
    }
status-thinking = ⏳ Думает { $name }
status-throw-in = ⏳ Ждём, кто подкинет.
status-taking =
    { $who ->
        [you] ⏳ Вы берёте. Могут подкинуть ещё.
       *[other] ⏳ { $name } берёт.
    }
status-all-away = 💤 За столом никого, партия ждёт. Через час её сможет отменить любой.
prompt-lead = 👉 <b>Ваш ход.</b>
prompt-throw-in = 👉 <b>Подкинете</b> или бито?
prompt-taking = 👉 { $name } берёт. <b>Подкинете?</b>
prompt-beat = 👉 <b>Бейте { $cards } или берите.</b>
prompt-beat-transfer = 👉 <b>Бейте { $cards }, переводите или берите.</b>
prompt-transfer = 👉 Бить нечем. <b>Переводите или берите.</b>
prompt-take = 👉 Бить нечем, <b>придётся брать.</b>
prompt-choose = 👉 { $card }: выберите, как сыграть.
prompt-select = 👉 Отметьте карты и нажмите «Сыграть».
prompt-nothing-to-add =
    { $phase ->
        [taking] 👉 { $name } берёт. Подкинуть нечего — <b>жмите «{ button-pass }».</b>
       *[throw-in] 👉 Подкинуть нечего — <b>жмите «{ button-done }».</b>
    }
prompt-countdown =
    { $phase ->
        [taking] 👉 { $name } берёт. <b>Подкинете?</b>
       *[throw-in] 👉 <b>Подкинете?</b>
    }{ $clock ->
        [shown] {""}
       *[none] {" "}({ $seconds } с)
    }
prompt-countdown-nothing =
    { $phase ->
        [taking] 👉 { $name } берёт. Подкинуть нечего. <b>Пас?</b>
       *[throw-in] 👉 Подкинуть нечего. <b>Бито?</b>
    }{ $clock ->
        [shown] {""}
       *[none] {" "}({ $seconds } с)
    }
passed-over = ⏰ Вы не успели подкинуть. В другой раз жмите «{ button-wait }».
button-wait = Погоди
toast-wait = Ждём.
too-late-to-wait = Поздно: игра пошла дальше.
may-line-up = <i>Подкинуть можно и заранее.</i>
lined-up = Наготове: <b>{ $cards }</b>
tip-take-back = <i>Пока это видно только вам. Передумали — нажмите ещё раз.</i>
tip-tap = <i>Нажмите на зелёную карту.</i>
done-for-the-bout = Вы — пас до конца кона.
talk-line = 💬 { $name }: «<i>{ $text }</i>»
talk-invitation = 💬 <i>Пишите сюда — прочтёт весь стол.</i>
you-are-out = ✅ Вы вышли.
you-are-away = 💤 Вы отошли, за вас играет автопилот. Вернулись — жмите «{ button-come-back }».
you-left = 💤 Вы ушли, партию доигрывает автопилот. Результат пойдёт в ваш счёт.
time-ran-out =
    { $action ->
        [done] ⏰ Время вышло, я спасовал за вас.
        [take] ⏰ Время вышло, пришлось взять.
       *[other] ⏰ Время вышло, я положил вашу младшую карту.
    }
reminder = ⏰ { $table }: ваш ход, осталось меньше { $time }.
vote-cancel = 🗳 Отменить партию? За — { $votes }, нужно { $needed }.
vote-next-decides = Ещё один голос — и партия не в счёт.
vote-kick = 🗳 { $name } — убрать из-за стола? За — { $votes }, нужно { $needed }.

button-take = Беру
button-done = Бито
button-pass = Пас
button-beat = Побить { $card }
button-transfer = Перевести
button-select = Несколько карт…
button-play = Сыграть { $cards }
button-hint = Подсказка
button-come-back = Я снова здесь
button-my-cards = Мои карты
button-agree-cancel = Отменить партию

## Всплывающие ответы: простой текст без разметки.

toast-attack = Вы положили { $cards }
toast-beat = Вы побили картой { $cards }
toast-transfer = Вы перевели: { $cards }
toast-take = Вы берёте
toast-done = Вы не подкидываете
toast-lined-up = Наготове: { $cards }
toast-done-ahead = Пас до конца кона
toast-done-instead = Вы передумали подкидывать { $cards }
toast-taken-back = Отменено.
screen-follows = Telegram просит подождать. Экран обновится через { $time }.
done-is-final = Вы уже спасовали, а за этим столом пас — до конца кона.
come-back-first = Вы ушли из этой партии. Чтобы играть дальше, нажмите «Я снова здесь».
toast-blank = Эта карта уже на столе.
toast-nothing-played = Ход не сделан.
toast-welcome-back = С возвращением!
toast-hand-posted = Ваши карты — внизу чата.
tapped-twice = Двойное нажатие считается за одно.
keys-changed = Кнопки только что сменились. Посмотрите и нажмите ещё раз.
choose-first = Сначала выберите карту.
toast-ticked = Выбрано: { $cards }
toast-none-ticked = Ни одна карта не выбрана.

## Почему ход не принят: простой текст.

illegal-game_over = Партия окончена.
illegal-not_playing = Вы уже вышли из этой партии.
illegal-not_your_turn = Сейчас не ваш ход.
illegal-malformed = Такого хода нет.
illegal-not_in_hand = { $card } у вас нет.
illegal-must_lead = Ваш ход: выберите карту.
illegal-must_defend = Вы отбиваетесь: бейте или берите.
illegal-not_defending = Сейчас отбиваетесь не вы.
illegal-mixed_lead = Вместе ходят только с одинаковых: две семёрки, три дамы.
illegal-single_lead = За этим столом ходят с одной карты.
illegal-rank_not_on_table = { $card } не подкинуть: таких на столе нет.
illegal-over_limit = Столько карт подкинуть нельзя.
illegal-nothing_to_beat = { $card } бить не нужно.
illegal-too_weak = { $card } не бьёт { $target }
illegal-no_transfers = За этим столом не переводят.
illegal-transfer_too_late = Вы уже начали отбиваться, переводить поздно.
illegal-transfer_rank = Переводят такой же картой: семёрку — семёркой.
illegal-transfer_short = Перевести нельзя: у следующего игрока мало карт.
old-bout = Поздно: тот кон уже закончился.
table-changed = На столе уже другое. Взгляните ещё раз.
hint-solo-only = Подсказки есть только в игре с компьютером.

## Текст в личном чате, если это не команда.

typed-move = Ходить надо кнопками. Это сообщение никто не увидел.
typed-other = Я понимаю кнопки и команды. /start — сыграть, /rules — научиться, /help — всё остальное.
talk-too-long = Слишком длинно: можно до { $limit } знаков.
talk-too-fast = Не так часто: повторите через пару секунд.
talk-not-dealt = Писать за стол можно после раздачи.
talk-muted = У вас выключен чат стола. Включить: /settings
talk-which-table = Вы за несколькими столами. Чтобы написать за один из них, ответьте на сообщение с его картами.
talk-not-seated = Вы уже не за этим столом, и вас там не слышно.

## Партии, где на ход даётся час или больше. Время Telegram показывает каждому по его часам.

reminder-until = ⏰ { $table }: ваш ход. Срок — <tg-time unix="{ $unix }" format="wt">{ $when }</tg-time>
reminder-last = ⏰ { $table }: время на исходе! Срок — <tg-time unix="{ $unix }" format="wt">{ $when }</tg-time>
forced-move =
    { $action ->
        [take] ⏩ Бить было нечем, я взял за вас.
       *[attack] ⏩ Я сходил за вас последней картой.
    }
