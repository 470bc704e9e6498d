# Партія, що триває. $who дорівнює "you", коли фраза про самого читача, і "other", коли про іншого гравця.
# Дієслова стоять у теперішньому часі: так не треба знати стать гравця.

court-ranks = В Д К Т
you = Ви
stand-in = автопілот
unnamed-player = Гравець
unnamed-group = Група
private-table = Стіл { $number }
level-easy = Новачок
level-normal = Аматор
level-strong = Майстер
computers-easy = { level-easy }, Учень, Юнга, Стажер, Школяр, Пташеня
computers-normal = { level-normal }, Сусід, Дачник, Попутник, Боцман, Дядько
computers-strong = { level-strong }, Профі, Знавець, Акула, Маестро, Ас

## Картинка: по одному короткому слову.

role-attacker = ходить
role-defender = відбивається
role-taking = бере
role-beaten = бито
role-out = без карт
role-durak = дурень
label-stock = колода
label-discards = відбій

## Карти гравця і стіл.

board-title = <b>Дурень</b> · { $game }
piles = Козир <b>{ $trump }</b> · у колоді { $stock }
seal = 🔒 Код роздачі: <code>{ $seal }</code>. Колоду тасують один раз, до першого ходу. У записі партії буде той самий код — отже, карт ніхто не підмінив.
last-shed = <i>Заразом у відбій: { $cards }</i>
news-lead =
    { $who ->
        [you] Ви походили
       *[other] { $name } ходить
    }: { $cards }.
news-attack =
    { $who ->
        [you] Ви підкинули
       *[other] { $name } підкидає
    } { $cards }.
news-beat =
    { $who ->
        [you] Ви побили
       *[other] { $name } відбивається
    }: { $target } ← { $cards }.
news-transfer =
    { $who ->
        [you] Ви перевели
       *[other] { $name } переводить
    }: { $cards }.
news-resign =
    { $who ->
        [you] Ви здалися.
       *[other] { $name } здається.
    }
news-took =
    { $who ->
        [you] Ви взяли
       *[other] { $name } бере
    } { $count ->
        [one] { $count } карту.
        [few] { $count } карти.
       *[many] { $count } карт.
    }
news-beaten = Бито!
earlier-took =
    Минулий кін: { $who ->
        [you] вам
       *[other] { $name }
    } +{ $count ->
        [one] { $count } карта.
        [few] { $count } карти.
       *[many] { $count } карт.
    }
earlier-beaten = Минулий кін: бито.
news-out =
    { $who ->
        [you] Ви вийшли.
       *[other] { $name } виходить.
    }
status-thinking = ⏳ Думає { $name }
status-throw-in = ⏳ Чекаємо, хто підкине.
status-taking =
    { $who ->
        [you] ⏳ Ви берете. Можуть підкинути ще.
       *[other] ⏳ { $name } бере.
    }
status-all-away = 💤 За столом нікого, партія чекає. За годину її зможе скасувати будь-хто.
prompt-lead = 👉 <b>Ваш хід.</b>
prompt-throw-in = 👉 <b>Підкинете</b> чи бито?
prompt-taking = 👉 { $name } бере. <b>Підкинете?</b>
prompt-beat = 👉 <b>Бийте { $cards } або беріть.</b>
prompt-beat-transfer = 👉 <b>Бийте { $cards }, переводьте або беріть.</b>
prompt-transfer = 👉 Бити нічим. <b>Переводьте або беріть.</b>
prompt-take = 👉 Бити нічим, <b>доведеться брати.</b>
prompt-choose = 👉 { $card }: оберіть, як зіграти.
prompt-select = 👉 Позначте карти й натисніть «Зіграти».
prompt-nothing-to-add =
    { $phase ->
        [taking] 👉 { $name } бере. Нема чого підкинути — <b>тисніть «{ button-pass }».</b>
       *[throw-in] 👉 Нема чого підкинути — <b>тисніть «{ button-done }».</b>
    }
prompt-countdown =
    { $phase ->
        [taking] 👉 { $name } бере. <b>Підкинете?</b>
       *[throw-in] 👉 <b>Підкинете?</b>
    }{ $clock ->
        [shown] {""}
       *[none] {" "}({ $seconds } с)
    }
prompt-countdown-nothing =
    { $phase ->
        [taking] 👉 { $name } бере. Нема чого підкинути. <b>Пас?</b>
       *[throw-in] 👉 Нема чого підкинути. <b>Бито?</b>
    }{ $clock ->
        [shown] {""}
       *[none] {" "}({ $seconds } с)
    }
passed-over = ⏰ Ви не встигли підкинути. Іншим разом тисніть «{ button-wait }».
button-wait = Стривай
toast-wait = Чекаємо.
too-late-to-wait = Запізно: гра пішла далі.
may-line-up = <i>Підкинути можна й наперед.</i>
lined-up = Напоготові: <b>{ $cards }</b>
tip-take-back = <i>Поки що це видно лише вам. Передумали — натисніть іще раз.</i>
tip-tap = <i>Натисніть на зелену карту.</i>
done-for-the-bout = Ви — пас до кінця кону.
talk-line = 💬 { $name }: «<i>{ $text }</i>»
talk-invitation = 💬 <i>Пишіть сюди — прочитає весь стіл.</i>
you-are-out = ✅ Ви вийшли.
you-are-away = 💤 Ви відійшли, за вас грає автопілот. Повернулися — тисніть «{ button-come-back }».
you-left = 💤 Ви пішли, партію дограє автопілот. Результат зарахується вам.
time-ran-out =
    { $action ->
        [done] ⏰ Час минув, я спасував за вас.
        [take] ⏰ Час минув, довелося взяти.
       *[other] ⏰ Час минув, я поклав вашу найменшу карту.
    }
reminder = ⏰ { $table }: ваш хід, лишилося менше { $time }.
vote-cancel = 🗳 Скасувати партію? За — { $votes }, треба { $needed }.
vote-next-decides = Ще один голос — і партія не рахується.
vote-kick = 🗳 { $name } — прибрати з гри? За — { $votes }, треба { $needed }.

button-take = Беру
button-done = Бито
button-pass = Пас
button-beat = Побити { $card }
button-transfer = Перевести
button-select = Кілька карт…
button-play = Зіграти { $cards }
button-hint = Підказка
button-come-back = Я знову тут
button-my-cards = Мої карти
button-agree-cancel = Скасувати партію

## Спливні відповіді: простий текст без розмітки.

toast-attack = Ви поклали { $cards }
toast-beat = Ви побили картою { $cards }
toast-transfer = Ви перевели: { $cards }
toast-take = Ви берете
toast-done = Ви не підкидаєте
toast-lined-up = Напоготові: { $cards }
toast-done-ahead = Пас до кінця кону
toast-done-instead = Ви передумали підкидати { $cards }
toast-taken-back = Скасовано.
screen-follows = Telegram просить зачекати. Екран оновиться за { $time }.
done-is-final = Ви вже спасували, а за цим столом пас — до кінця кону.
come-back-first = Ви пішли з цієї партії. Щоб грати далі, натисніть «Я знову тут».
toast-blank = Ця карта вже на столі.
toast-nothing-played = Хід не зроблено.
toast-welcome-back = З поверненням!
toast-hand-posted = Ваші карти — унизу чату.
tapped-twice = Подвійне натискання рахується за одне.
keys-changed = Кнопки щойно змінилися. Погляньте й натисніть ще раз.
choose-first = Спершу виберіть карту.
toast-ticked = Вибрано: { $cards }
toast-none-ticked = Жодної карти не вибрано.

## Чому хід не прийнято: простий текст.

illegal-game_over = Партію закінчено.
illegal-not_playing = Ви вже вийшли з цієї партії.
illegal-not_your_turn = Зараз не ваш хід.
illegal-malformed = Такого ходу немає.
illegal-not_in_hand = { $card } у вас немає.
illegal-must_lead = Ваш хід: оберіть карту.
illegal-must_defend = Ви відбиваєтеся: бийте або беріть.
illegal-not_defending = Зараз відбиваєтеся не ви.
illegal-mixed_lead = Разом ходять лише з однакових: дві сімки, три дами.
illegal-single_lead = За цим столом ходять з однієї карти.
illegal-rank_not_on_table = { $card } не підкинути: таких на столі немає.
illegal-over_limit = Стільки карт підкинути не можна.
illegal-nothing_to_beat = { $card } бити не треба.
illegal-too_weak = { $card } не б’є { $target }
illegal-no_transfers = За цим столом не переводять.
illegal-transfer_too_late = Ви вже почали відбиватися, переводити запізно.
illegal-transfer_rank = Переводять такою самою картою: сімку — сімкою.
illegal-transfer_short = Перевести не можна: у наступного гравця замало карт.
old-bout = Запізно: той кін уже скінчився.
table-changed = На столі вже інше. Погляньте ще раз.
hint-solo-only = Підказки є лише у грі з комп’ютером.

## Текст в особистому чаті, якщо це не команда.

typed-move = Ходити треба кнопками. Цього повідомлення ніхто не побачив.
typed-other = Я розумію кнопки й команди. /start — зіграти, /rules — навчитися, /help — усе інше.
talk-too-long = Задовго: можна до { $limit } знаків.
talk-too-fast = Не так часто: повторіть за кілька секунд.
talk-not-dealt = Писати за стіл можна після роздачі.
talk-muted = У вас вимкнено чат столу. Увімкнути: /settings
talk-which-table = Ви за кількома столами. Щоб написати за один із них, дайте відповідь на повідомлення з його картами.
talk-not-seated = Ви вже не за цим столом, і вас там не чути.

## Партії, де на хід є година або більше. Час Telegram показує кожному за його годинником.

reminder-until = ⏰ { $table }: ваш хід. Термін — <tg-time unix="{ $unix }" format="wt">{ $when }</tg-time>
reminder-last = ⏰ { $table }: час спливає! Термін — <tg-time unix="{ $unix }" format="wt">{ $when }</tg-time>
forced-move =
    { $action ->
        [take] ⏩ Бити не було чим, я взяв за вас.
       *[attack] ⏩ Я походив за вас останньою картою.
    }
