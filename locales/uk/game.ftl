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
hint = Раджу { $advice }.
advice-attack = покласти { $cards }
advice-beat = покласти { $cards } на { $target }
advice-transfer = перевести ({ $cards })
advice-take = взяти
advice-done = спасувати
advice-resign = здатися
advice-play-on = грати далі
why-wins = Не схибите далі — виграєте, хоч би як грав суперник.
why-draws = Так буде нічия, а більшого тут не досягти.
why-cannot-lose = Не схибите далі — вже не програєте.
why-lost = Тут урятує лише помилка суперника.
why-too-late = У суперника скінчилися карти, партії вже не врятувати.
why-goes-out = Так у вас не лишиться карт.
why-cannot-beat = Усього вам не побити.
why-keeps-trumps = Так ви збережете козирі.
why-keeps-high-cards = Так ви збережете старші карти.
why-keeps-pair = Так ви не розіб’єте пару.
why-gains-trump = Заразом візьмете козиря.
why-gains-pair = Візьмете пару до своєї карти, а з пари зручно ходити.
why-passes-attack = Хай відбивається наступний.
why-no-new-rank = Така карта на столі вже є, тож нічого нового не підкинуть.
why-dead-rank = Таких карт більше ні в кого немає, до неї не підкинуть.
why-partners-rank = У суперників таких карт немає, а напарник вам не підкине.
why-only-beater = Більше побити нічим.
why-free-discard = Суперник однаково бере — саме час скинути зайве.
why-unbeatable = Суперникові не відбитися.
why-costs-a-trump = Суперникові доведеться витратити козир або взяти.
why-several = Так ви скинете одразу кілька карт.
why-more-to-follow = У вас є до неї пара, щоб підкинути.
why-partner-follows = У напарника є така сама, він зможе підкинути.
why-cheapest = Це найдрібніша з тих, що підходять.
why-last-of-rank = Вона без пари, її не шкода.
why-judgement = Простого правила тут немає, але я зіграв би так.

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

## Кінець партії.

result-durak =
    { $who ->
        [you] <b>Ви лишилися в дурнях!</b>
       *[other] <b>{ $name } лишається в дурнях!</b>
    }
result-resigned =
    { $who ->
        [you] <b>Ви здалися й лишилися в дурнях.</b>
       *[other] <b>{ $name } здається й лишається в дурнях.</b>
    }
result-kicked = <b>У дурнях автопілот ({ $name }).</b> Це не рахується.
result-draw = <b>Нічия:</b> карти скінчилися водночас. Ніхто не в дурнях.
result-endless = <b>Нічия:</b> 50 конів поспіль ніхто не відбився.
result-left-with = На руках: { $cards }
result-order = Вийшли: { $names }
place =
    { $place ->
        [1] 🏆 Перше місце: { $name }
       *[other] { $place }. { $name }
    }
game-cancelled = { $table }: партію скасовано, вона не зараховується.
game-expired = { $table }: ніхто не повернувся. Партію закрито, вона не зараховується.
table-set-aside = Дані одного з ваших столів пошкодилися, і його довелося закрити. Він не зараховується. Перепрошую! Новий стіл: /new
button-play-again = Зіграти ще
button-review = Де була помилка?
toast-reviewing = { $ahead ->
        [0] Розбираю кінцівку…
       *[other] Ви в черзі на розбір, перед вами: { $ahead }.
    }
review-waiting = Ваш розбір уже готується.
review-failed = Зараз розібрати не вийшло. Запитайте ще раз.
review-turned = <b>Партія вирішилася тут</b>
review-already-lost = <b>Тут партію вже було програно</b>
review-trump = Козир { $trump } · колода порожня
review-theirs = Суперник: { $cards }
review-mine = Ви: { $cards }
review-lead = { $role ->
        [attacking] Хід був ваш.
       *[defending] Хід був за суперником.
    }
review-table = { $role ->
        [attacking] Ви ходили:
       *[defending] Ви відбивалися:
    }
review-taking = { $role ->
        [attacking] Суперник брав:
       *[defending] Ви брали:
    }
review-chance =
    Ви вирішили <b>{ $played }</b>, а треба було <b>{ $better }</b>: { $outcome ->
        [win] так можна було виграти.
        [draw] так можна було звести внічию.
       *[draw-at-least] так можна було принаймні звести внічию.
    }
review-no-chance = Коли ви лишилися вдвох і скінчилася колода, врятувати вас могла вже тільки помилка суперника.
review-lost-from = Звідси вас могла врятувати лише помилка суперника. А що було раніше, мені не прорахувати.
review-unproved = Цієї кінцівки мені не прорахувати.

## Текст в особистому чаті, якщо це не команда.

typed-move = Ходити треба кнопками. Цього повідомлення ніхто не побачив.
typed-other = Я розумію кнопки й команди. /start — зіграти, /rules — навчитися, /help — усе інше.
talk-too-long = Задовго: можна до { $limit } знаків.
talk-too-fast = Не так часто: повторіть за кілька секунд.
talk-not-dealt = Писати за стіл можна після роздачі.
talk-muted = У вас вимкнено чат столу. Увімкнути: /settings
talk-which-table = Ви за кількома столами. Щоб написати за один із них, дайте відповідь на повідомлення з його картами.
