## Подсказки: простой текст без разметки.

hint = Советую { $advice }.
advice-attack = положить { $cards }
advice-beat = положить { $cards } на { $target }
advice-transfer = перевести ({ $cards })
advice-take = взять
advice-done = спасовать
advice-resign = сдаться
advice-play-on = играть дальше
why-wins = Не ошибётесь дальше — выиграете, как бы ни играл соперник.
why-draws = Так будет ничья, а большего тут не добиться.
why-cannot-lose = Не ошибётесь дальше — уже не проиграете.
why-lost = Тут спасёт только ошибка соперника.
why-too-late = У соперника кончились карты, партию уже не спасти.
why-goes-out = Так у вас не останется карт.
why-cannot-beat = Всё вам не побить.
why-keeps-trumps = Так вы сбережёте козыри.
why-keeps-high-cards = Так вы сбережёте старшие карты.
why-keeps-pair = Так вы не разобьёте пару.
why-gains-trump = Заодно возьмёте козырь.
why-gains-pair = Возьмёте пару к своей карте, а с пары удобно ходить.
why-passes-attack = Пусть отбивается следующий.
why-no-new-rank = Такая карта на столе уже есть, так что ничего нового не подкинут.
why-dead-rank = Таких карт ни у кого больше нет, к ней не подкинут.
why-partners-rank = У соперников таких карт нет, а напарник вам не подкинет.
why-only-beater = Больше побить нечем.
why-free-discard = Соперник всё равно берёт — самое время сбросить лишнее.
why-unbeatable = Сопернику не отбиться.
why-costs-a-trump = Сопернику придётся потратить козырь или взять.
why-several = Так вы сбросите сразу несколько карт.
why-more-to-follow = У вас есть к ней пара, чтобы подкинуть.
why-partner-follows = У напарника есть такая же, он сможет подкинуть.
why-cheapest = Это самая мелкая из подходящих.
why-last-of-rank = Она без пары, её не жалко.
why-judgement = Простого правила тут нет, но я бы сыграл так.

## Разбор проигранной партии.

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
        [attacking] Вы ходили:
       *[defending] Вы отбивались:
    }
review-taking = { $role ->
        [attacking] Соперник брал:
       *[defending] Вы брали:
    }
review-chance =
    Вы решили <b>{ $played }</b>, а надо было <b>{ $better }</b>: { $outcome ->
        [win] так можно было выиграть.
        [draw] так можно было свести вничью.
       *[draw-at-least] так можно было хотя бы свести вничью.
    }
review-no-chance = Когда вы остались вдвоём и кончилась колода, спасти вас могла уже только ошибка соперника.
review-lost-from = Отсюда вас могла спасти только ошибка соперника. А что было раньше, мне не просчитать.
review-unproved = Эту концовку мне не просчитать.
