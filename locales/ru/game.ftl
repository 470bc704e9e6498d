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

## Картинка: по одному короткому слову.

role-attacker = ходит
role-defender = бьётся
role-taking = берёт
role-out = без карт
role-durak = дурак
label-stock = колода
label-discards = бито

## Карты игрока и стол.

board-title = <b>Дурак</b> · { $game }
piles = Козырь <b>{ $trump }</b> · колода { $stock } · бито { $discards }
seal = 🔒 Печать раздачи <code>{ $seal }</code>
last-bout = <i>Прошлый кон: { $cards }</i>
last-shed = <i>Ещё в бито: { $cards }</i>
news-lead = { $name } ходит: { $cards }.
news-attack = { $name } подкидывает { $cards }.
news-beat = { $name } бьёт { $target } картой { $cards }.
news-transfer = { $name } переводит: { $cards }.
news-resign = { $name } сдаётся.
news-took =
    { $who ->
        [you] Вы забрали
       *[other] Игрок { $name } забрал
    } { $count ->
        [one] { $count } карту.
        [few] { $count } карты.
       *[many] { $count } карт.
    }
news-beaten =
    { $who ->
        [you] Вы отбились. Бито!
       *[other] Игроку { $name } удалось отбиться. Бито!
    }
news-out =
    { $who ->
        [you] У вас не осталось карт.
       *[other] { $name } выходит из игры без карт.
    }
status-lead = ⏳ Ходит { $name }.
status-defend = ⏳ { $name } решает: бить или брать.
status-throw-in = ⏳ Всё побито. Ждём, подкинут ли ещё.
status-taking =
    { $who ->
        [you] ⏳ Вы берёте. Вам ещё могут подкинуть вдогонку.
       *[other] ⏳ { $name } берёт. Ждём, подкинут ли вдогонку.
    }
status-all-away = 💤 За столом никого, партия ждёт. Через час её сможет отменить любой.
prompt-lead = 👉 <b>Ваш ход</b>, отбивается { $name }. Нажмите на карту.
prompt-throw-in = 👉 <b>Подкиньте карту</b> или нажмите «Бито».
prompt-taking = 👉 { $name } берёт. <b>Подкиньте вдогонку</b> или нажмите «Хватит».
prompt-beat =
    { $count ->
        [1] 👉 <b>Бейте или берите.</b>
       *[other] 👉 <b>Побейте все или берите.</b>
    }
prompt-beat-transfer = 👉 <b>Бейте, переводите или берите.</b>
prompt-transfer = 👉 Бить нечем. <b>Переводите или берите.</b>
prompt-take = 👉 Бить нечем. <b>Нажмите «Беру».</b>
prompt-choose = 👉 Что сделать картой { $card }?
prompt-select = 👉 Отметьте карты и нажмите «Сыграть».
prompt-nothing-to-add = 👉 Подкинуть нечего. <b>Нажмите правую кнопку внизу.</b>
prompt-countdown = 👉 <b>Подкинете?</b> У вас { $seconds } с.
prompt-countdown-nothing = 👉 Подкинуть нечего. Через { $seconds } с идём дальше.
passed-over = ⏰ Пошли дальше без вашей карты. Нужно время — жмите «Погоди».
button-wait = Погоди
toast-wait = Ждём.
too-late-to-wait = Поздно: игра пошла дальше.
may-line-up = Можно ответить заранее: нажмите на яркую карту, чтобы приготовить её, или «Бито».
lined-up = Приготовлено, видно только вам: <b>{ $cards }</b>. Нажмите ещё раз, чтобы вернуть.
done-this-time = Вы не подкидываете.
done-for-the-bout = В этом кону вы не подкидываете.
talk-line = 💬 { $name }: «<i>{ $text }</i>»
talk-invitation = 💬 <i>Что напишете здесь, увидит весь стол.</i>
you-are-out = ✅ Вы вышли и дураком не останетесь.
you-are-away = 💤 Вы отошли, за вас играет автопилот. Нажмите любую кнопку, чтобы вернуться.
you-left = 💤 Вы ушли, партию доигрывает автопилот. Результат пойдёт в ваш счёт.
time-ran-out =
    { $action ->
        [done] ⏰ Время вышло, и я не стал за вас подкидывать.
        [take] ⏰ Время вышло, и я взял за вас.
       *[other] ⏰ Время вышло, и я сыграл вашей младшей картой.
    }
reminder = ⏰ { $table }: ваш ход, осталось { $time }.
vote-cancel = 🗳 Голосов за отмену партии: { $votes } из { $needed }.
vote-next-decides = Ещё один голос — и партия будет отменена без счёта.
vote-kick = 🗳 Убрать игрока ({ $name })? Голосов: { $votes } из { $needed }.

button-take = Беру
button-done = Бито
button-done-taking = Хватит
button-beat = Побить { $card }
button-transfer = Перевести
button-select = Несколько карт…
button-play = Сыграть { $cards }
button-hint = Подсказка
button-come-back = Я снова здесь
button-my-cards = Мои карты
button-agree-cancel = Отменить партию

## Всплывающие ответы: простой текст без разметки.

toast-attack = Сыграно: { $cards }
toast-beat = Побито картой { $cards }
toast-transfer = Переведено: { $cards }
toast-take = Вы берёте
toast-done = Вы не подкидываете
toast-lined-up = Приготовлено: { $cards }
toast-done-ahead = В этом кону вы не подкидываете
toast-taken-back = Отменено.
screen-follows = Telegram просит подождать. Экран обновится через { $time }.
done-is-final = Вы уже сказали «Бито», а за этим столом это на весь кон.
come-back-first = Вы ушли из этой партии. Чтобы играть дальше, нажмите «Я снова здесь».
toast-blank = Эта карта уже на столе.
toast-selected =
    { $count ->
        [one] Отмечена { $count } карта
        [few] Отмечены { $count } карты
       *[many] Отмечено { $count } карт
    }
toast-nothing-played = Ход не сделан.
toast-welcome-back = С возвращением!
toast-hand-posted = Ваши карты — внизу чата.
hint = Советую { $advice }.
advice-attack = сыграть { $cards }
advice-beat = побить { $target } картой { $cards }
advice-transfer = перевести ({ $cards })
advice-take = взять
advice-done = не подкидывать
advice-resign = сдаться
advice-play-on = играть дальше
why-wins = При точной игре это победа, как бы ни отвечал соперник.
why-draws = При точной игре это ничья, и большего не добиться.
why-cannot-lose = При точной игре вы после этого не проиграете.
why-lost = При точной игре соперника проигрывает любой ход, остаётся ждать ошибки.
why-goes-out = Так у вас не останется карт.
why-cannot-beat = Отбиться от всего, что на столе, вам нечем.
why-keeps-trumps = Так вы сбережёте козыри.
why-keeps-high-cards = Так вы сбережёте старшие карты.
why-keeps-pair = Так вы не разобьёте парные карты.
why-gains-trump = Среди карт, которые вы заберёте, есть козырь.
why-gains-pair = Вы получите пару к своей карте, а парные карты уходят вместе.
why-passes-attack = Так вся атака уйдёт дальше.
why-no-new-rank = Достоинство вашей карты уже есть на столе, так что новых поводов подкинуть вы не дадите.
why-dead-rank = У соперников нет карт того же достоинства, что ваша, так что к ней не подкинут.
why-only-beater = Больше побить нечем.
why-free-discard = Соперник берёт, так что карты можно сбросить даром.
why-unbeatable = От такой атаки сопернику не отбиться.
why-costs-a-trump = Сопернику придётся потратить козырь или взять.
why-several = Так вы сбросите сразу несколько карт.
why-more-to-follow = У вас есть к ней пара, чтобы подкинуть.
why-cheapest = Дешевле подходящей карты у вас нет.
why-last-of-rank = Ваша карта без пары, так что пару разбивать не придётся.
why-judgement = Простого правила тут нет, это моя оценка.

## Почему ход не принят: простой текст.

illegal-game_over = Партия окончена.
illegal-not_playing = Вы уже вышли из этой партии.
illegal-not_your_turn = Сейчас не ваш ход.
illegal-malformed = Такого хода нет.
illegal-not_in_hand = У вас нет карты { $card }.
illegal-must_lead = Ваш ход: выберите карту.
illegal-must_defend = Вы отбиваетесь: бейте или берите.
illegal-not_defending = Сейчас отбиваетесь не вы.
illegal-mixed_lead = Вместе ходят только картами одного достоинства.
illegal-single_lead = За этим столом ходят с одной карты.
illegal-rank_not_on_table = { $card } не подкинуть: на столе нет карт такого достоинства.
illegal-over_limit = Столько карт подкинуть нельзя.
illegal-nothing_to_beat = { $card } бить не нужно.
illegal-too_weak = { $card } не бьёт { $target }
illegal-no_transfers = За этим столом не переводят.
illegal-transfer_too_late = Вы уже начали отбиваться, переводить поздно.
illegal-transfer_rank = Перевести можно только картой того же достоинства.
illegal-transfer_short = Перевести нельзя: у следующего игрока мало карт.
old-bout = Эта кнопка осталась с прошлого кона.
table-changed = На столе только что всё изменилось. Посмотрите ещё раз.
hint-solo-only = Подсказки есть только в игре с компьютером.

## Конец партии.

result-durak =
    { $who ->
        [you] 🃏 <b>Вы остались в дураках!</b>
       *[other] 🃏 <b>{ $name } остаётся в дураках!</b>
    }
result-resigned =
    { $who ->
        [you] 🃏 <b>Вы сдались и остались в дураках.</b>
       *[other] 🃏 <b>{ $name } сдаётся и остаётся в дураках.</b>
    }
result-kicked = 🃏 <b>В дураках автопилот ({ $name }).</b> Это место в счёт не идёт.
result-draw = 🤝 <b>Ничья:</b> карты кончились одновременно. Дурака нет.
result-endless = 🤝 <b>Ничья:</b> 50 конов подряд никто не отбился.
place =
    { $place ->
        [1] 🏆 Первое место: { $name }
       *[other] { $place }-е место: { $name }
    }
game-cancelled = { $table }: партия отменена и в счёт не идёт.
game-expired = { $table }: никто не вернулся. Партия закрыта и в счёт не идёт.
table-set-aside = Данные одного из ваших столов повредились, и его пришлось закрыть. В счёт он не идёт. Извините! Новый стол: /new
button-play-again = Сыграть ещё
button-review = Где была ошибка?
toast-reviewing = { $ahead ->
        [0] Разбираю концовку…
       *[other] Вы в очереди на разбор, перед вами: { $ahead }.
    }
review-waiting = Ваш разбор уже готовится.
review-failed = Сейчас разобрать не получилось. Спросите ещё раз.
review-turned = <b>Партия решилась здесь</b>
review-already-lost = <b>Здесь партия уже была проиграна</b>
review-trump = Козырь { $trump } · колода пуста
review-theirs = Соперник: { $cards }
review-mine = Вы: { $cards }
review-lead = { $role ->
        [attacking] Ход был ваш.
       *[defending] Ход был за соперником.
    }
review-table = { $role ->
        [attacking] Вы атаковали:
       *[defending] Вы отбивались:
    }
review-taking = { $role ->
        [attacking] Соперник брал:
       *[defending] Вы брали:
    }
review-chance =
    Вы решили <b>{ $played }</b>, а надо было <b>{ $better }</b>: { $outcome ->
        [win] при точной игре это победа.
        [draw] при точной игре это ничья.
       *[draw-at-least] при точной игре это как минимум ничья.
    }
review-no-chance = Спасения не было. При точной игре соперника партия была проиграна, как только вы остались вдвоём при пустой колоде.
review-lost-from = При точной игре соперника спасения отсюда уже не было. Более ранние ходы мне не просчитать.
review-unproved = Эту концовку мне не просчитать, так что ответа у меня нет.

## Текст в личном чате, если это не команда.

typed-move = Ходы я принимаю только кнопками под вашими картами. Это не сыграно, и никто другой этого не увидел.
typed-other = Я понимаю кнопки и команды. /start — сыграть, /rules — научиться, /help — всё остальное.
talk-too-long = Не передано: в реплике может быть не больше { $limit } знаков.
talk-too-fast = Не передано: можно одну реплику в { $seconds } с.
talk-muted = Не передано: у вас выключены разговоры. См. /settings.
talk-which-table = Вы за несколькими столами. Чтобы написать за один из них, ответьте на сообщение с его картами.
typed-ranks = двойк*, тройк*, четверк*, пятерк*, шестерк*, шесть, семерк*, семь, восьмерк*, восемь, девятк*, девять, десятк*, десять, валет*, вальт*, дама, даму, дамой, корол*, туз*
typed-suits = пик, пика, пики, пику, пикей, пиков*, черва, черви, червей, червов*, червонн*, буб, буби, бубей, бубен, бубн*, треф*, крести, крестей, крестов*, козырн*, козырь, козырей
typed-suit-letters = п, ч, б, т, к
typed-moves = беру, я беру, беру карты, забираю, взял, взяла, бито, бита, отбой, пас, хватит, бью, крою, хожу, перевод, перевожу, подкидываю
typed-move-fillers = ладно, ну, ок, окей, все, тогда, да
