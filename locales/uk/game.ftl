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

## Картинка: по одному короткому слову.

role-attacker = ходить
role-defender = б’ється
role-taking = бере
role-out = без карт
role-durak = дурень
label-stock = колода
label-discards = відбій

## Карти гравця і стіл.

board-title = <b>Дурень</b> · { $game }
piles = Козир <b>{ $trump }</b> · колода { $stock } · відбій { $discards }
seal = 🔒 Печатка роздачі <code>{ $seal }</code>
last-bout = <i>Минулий кін: { $cards }</i>
last-shed = <i>Ще у відбій: { $cards }</i>
news-lead = { $name } ходить: { $cards }.
news-attack = { $name } підкидає { $cards }.
news-beat = { $name } б’є { $target } картою { $cards }.
news-transfer = { $name } переводить: { $cards }.
news-resign = { $name } здається.
news-took =
    { $who ->
        [you] Ви забрали
       *[other] Гравець { $name } забрав
    } { $count ->
        [one] { $count } карту.
        [few] { $count } карти.
       *[many] { $count } карт.
    }
news-beaten =
    { $who ->
        [you] Ви відбилися. Бито!
       *[other] Гравцеві { $name } вдалося відбитися. Бито!
    }
news-out =
    { $who ->
        [you] У вас не лишилося карт.
       *[other] { $name } виходить із гри без карт.
    }
status-lead = ⏳ Ходить { $name }.
status-defend = ⏳ { $name } вирішує: бити чи брати.
status-throw-in = ⏳ Усе побито. Чекаємо, чи підкинуть ще.
status-taking =
    { $who ->
        [you] ⏳ Ви берете. Вам іще можуть підкинути навздогін.
       *[other] ⏳ { $name } бере. Чекаємо, чи підкинуть навздогін.
    }
status-all-away = 💤 За столом нікого, партія чекає. За годину її зможе скасувати будь-хто.
prompt-lead = 👉 <b>Ваш хід</b>, відбивається { $name }. Торкніться карти.
prompt-throw-in = 👉 <b>Підкиньте карту</b> або натисніть «Бито».
prompt-taking = 👉 { $name } бере. <b>Підкиньте навздогін</b> або натисніть «Досить».
prompt-beat =
    { $count ->
        [1] 👉 <b>Бийте або беріть.</b>
       *[other] 👉 <b>Побийте всі або беріть.</b>
    }
prompt-beat-transfer = 👉 <b>Бийте, переводьте або беріть.</b>
prompt-transfer = 👉 Бити нічим. <b>Переводьте або беріть.</b>
prompt-take = 👉 Бити нічим. <b>Натисніть «Беру».</b>
prompt-choose = 👉 Що зробити картою { $card }?
prompt-select = 👉 Позначте карти й натисніть «Зіграти».
prompt-nothing-to-add = 👉 Підкинути нічого. <b>Натисніть праву кнопку внизу.</b>
prompt-countdown = 👉 <b>Підкинете?</b> У вас { $seconds } с.
prompt-countdown-nothing = 👉 Підкинути нічого. За { $seconds } с ідемо далі.
passed-over = ⏰ Пішли далі без вашої карти. Потрібен час — тисніть «Стривай».
button-wait = Стривай
toast-wait = Чекаємо.
too-late-to-wait = Запізно: гра пішла далі.
may-line-up = Можна відповісти заздалегідь: торкніться яскравої карти, щоб приготувати її, або «Бито».
lined-up = Приготовано, видно лише вам: <b>{ $cards }</b>. Торкніться ще раз, щоб повернути.
done-this-time = Ви не підкидаєте.
done-for-the-bout = У цьому кону ви не підкидаєте.
talk-line = 💬 { $name }: «<i>{ $text }</i>»
talk-invitation = 💬 <i>Що напишете тут, побачить увесь стіл.</i>
you-are-out = ✅ Ви вийшли й дурнем не лишитеся.
you-are-away = 💤 Ви відійшли, за вас грає автопілот. Натисніть будь-яку кнопку, щоб повернутися.
you-left = 💤 Ви пішли, партію дограє автопілот. Результат зарахується вам.
time-ran-out =
    { $action ->
        [done] ⏰ Час вичерпано, тож я за вас не підкидав.
        [take] ⏰ Час вичерпано, тож я взяв за вас.
       *[other] ⏰ Час вичерпано, тож я зіграв вашою найменшою картою.
    }
reminder = ⏰ { $table }: ваш хід, лишилося { $time }.
vote-cancel = 🗳 Голосів за скасування партії: { $votes } з { $needed }.
vote-next-decides = Ще один голос — і партію буде скасовано без рахунку.
vote-kick = 🗳 Вилучити гравця ({ $name })? Голосів: { $votes } з { $needed }.

button-take = Беру
button-done = Бито
button-done-taking = Досить
button-beat = Побити { $card }
button-transfer = Перевести
button-select = Кілька карт…
button-play = Зіграти { $cards }
button-hint = Підказка
button-come-back = Я знову тут
button-my-cards = Мої карти
button-agree-cancel = Скасувати партію

## Спливні відповіді: простий текст без розмітки.

toast-attack = Зіграно: { $cards }
toast-beat = Побито картою { $cards }
toast-transfer = Переведено: { $cards }
toast-take = Ви берете
toast-done = Ви не підкидаєте
toast-lined-up = Приготовано: { $cards }
toast-done-ahead = У цьому кону ви не підкидаєте
toast-taken-back = Скасовано.
screen-follows = Telegram просить зачекати. Екран оновиться за { $time }.
done-is-final = Ви вже сказали «Бито», а за цим столом це на весь кін.
come-back-first = Ви пішли з цієї партії. Щоб грати далі, натисніть «Я знову тут».
toast-blank = Ця карта вже на столі.
toast-selected =
    { $count ->
        [one] Позначено { $count } карту
        [few] Позначено { $count } карти
       *[many] Позначено { $count } карт
    }
toast-nothing-played = Хід не зроблено.
toast-welcome-back = З поверненням!
toast-hand-posted = Ваші карти — унизу чату.
hint = Раджу { $advice }.
advice-attack = зіграти { $cards }
advice-beat = побити { $target } картою { $cards }
advice-transfer = перевести ({ $cards })
advice-take = взяти
advice-done = не підкидати
advice-resign = здатися
advice-play-on = грати далі
why-wins = За точної гри це перемога, хоч би як відповідав суперник.
why-draws = За точної гри це нічия, і більшого не досягти.
why-cannot-lose = За точної гри ви після цього не програєте.
why-lost = За точної гри суперника програє будь-який хід, лишається чекати на помилку.
why-goes-out = Так у вас не лишиться карт.
why-cannot-beat = Відбитися від усього, що на столі, вам нічим.
why-keeps-trumps = Так ви збережете козирі.
why-keeps-high-cards = Так ви збережете старші карти.
why-keeps-pair = Так ви не розіб’єте парні карти.
why-gains-trump = Серед карт, які ви заберете, є козир.
why-gains-pair = Ви отримаєте пару до своєї карти, а парні карти йдуть разом.
why-passes-attack = Так уся атака піде далі.
why-no-new-rank = Значення вашої карти вже є на столі, тож нових приводів підкинути ви не дасте.
why-dead-rank = У суперників немає карт того самого значення, що й ваша, тож до неї не підкинуть.
why-only-beater = Більше побити нічим.
why-free-discard = Суперник бере, тож карти можна скинути задарма.
why-unbeatable = Від такої атаки суперникові не відбитися.
why-costs-a-trump = Суперникові доведеться витратити козир або взяти.
why-several = Так ви скинете одразу кілька карт.
why-more-to-follow = У вас є до неї пара, щоб підкинути.
why-cheapest = Дешевшої придатної карти у вас немає.
why-last-of-rank = Ваша карта без пари, тож пару розбивати не доведеться.
why-judgement = Простого правила тут немає, це моя оцінка.

## Чому хід не прийнято: простий текст.

illegal-game_over = Партію закінчено.
illegal-not_playing = Ви вже вийшли з цієї партії.
illegal-not_your_turn = Зараз не ваш хід.
illegal-malformed = Такого ходу немає.
illegal-not_in_hand = У вас немає карти { $card }.
illegal-must_lead = Ваш хід: оберіть карту.
illegal-must_defend = Ви відбиваєтеся: бийте або беріть.
illegal-not_defending = Зараз відбиваєтеся не ви.
illegal-mixed_lead = Разом ходять лише картами одного значення.
illegal-single_lead = За цим столом ходять з однієї карти.
illegal-rank_not_on_table = { $card } не підкинути: на столі немає карт такого значення.
illegal-over_limit = Стільки карт підкинути не можна.
illegal-nothing_to_beat = { $card } бити не треба.
illegal-too_weak = { $card } не б’є { $target }
illegal-no_transfers = За цим столом не переводять.
illegal-transfer_too_late = Ви вже почали відбиватися, переводити запізно.
illegal-transfer_rank = Перевести можна лише картою того самого значення.
illegal-transfer_short = Перевести не можна: у наступного гравця замало карт.
old-bout = Ця кнопка лишилася з минулого кону.
table-changed = На столі щойно все змінилося. Погляньте ще раз.
hint-solo-only = Підказки є лише у грі з комп’ютером.

## Кінець партії.

result-durak =
    { $who ->
        [you] 🃏 <b>Ви лишилися в дурнях!</b>
       *[other] 🃏 <b>{ $name } лишається в дурнях!</b>
    }
result-resigned =
    { $who ->
        [you] 🃏 <b>Ви здалися й лишилися в дурнях.</b>
       *[other] 🃏 <b>{ $name } здається й лишається в дурнях.</b>
    }
result-kicked = 🃏 <b>У дурнях автопілот ({ $name }).</b> Це місце не зараховується.
result-draw = 🤝 <b>Нічия:</b> карти скінчилися водночас. Ніхто не в дурнях.
result-endless = 🤝 <b>Нічия:</b> 50 конів поспіль ніхто не відбився.
place =
    { $place ->
        [1] 🏆 Перше місце: { $name }
       *[other] Місце { $place }: { $name }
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
        [attacking] Ви атакували:
       *[defending] Ви відбивалися:
    }
review-taking = { $role ->
        [attacking] Суперник брав:
       *[defending] Ви брали:
    }
review-chance =
    Ви вирішили <b>{ $played }</b>, а треба було <b>{ $better }</b>: { $outcome ->
        [win] за точної гри це перемога.
        [draw] за точної гри це нічия.
       *[draw-at-least] за точної гри це щонайменше нічия.
    }
review-no-chance = Порятунку не було. За точної гри суперника партію було програно, щойно ви лишилися вдвох із порожньою колодою.
review-lost-from = За точної гри суперника порятунку звідси вже не було. Попередніх ходів мені не прорахувати.
review-unproved = Цієї кінцівки мені не прорахувати, тож відповіді не маю.

## Текст в особистому чаті, якщо це не команда.

typed-move = Ходи я приймаю лише кнопками під вашими картами. Це не зіграно, і ніхто інший цього не побачив.
typed-other = Я розумію кнопки й команди. /start — зіграти, /rules — навчитися, /help — усе інше.
talk-too-long = Не передано: у репліці може бути не більше { $limit } знаків.
talk-too-fast = Не передано: можна одну репліку за { $seconds } с.
talk-muted = Не передано: у вас вимкнено розмови. Див. /settings.
talk-which-table = Ви за кількома столами. Щоб написати за один із них, дайте відповідь на повідомлення з його картами.
typed-ranks = двійк*, трійк*, четвірк*, п'ятірк*, шістк*, шість, сімк*, сім, вісімк*, вісім, дев'ятк*, десятк*, валет*, дама, даму, дамою, корол*, туз*
typed-suits = пік, піка, піки, піку, піков*, чирв*, черва, черви, бубн*, дзвінк*, треф*, хрест*, жир, вино, козирн*, козир
typed-suit-letters = п, ч, б, т, х
typed-moves = беру, я беру, беру карти, забираю, взяв, взяла, бито, відбій, пас, досить, б'ю, ходжу, переводжу, підкидаю
typed-move-fillers = ну, та, добре, гаразд, ок, все, тоді
