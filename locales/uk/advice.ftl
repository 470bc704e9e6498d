## Підказки: простий текст без розмітки.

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

## Розбір програної партії.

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
