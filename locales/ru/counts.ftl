## The durak count.

count-line = { $name }: { $durak } из { $games } · { $percent }%
count-and-others = { $names } и ещё { $count }
count-more = …и ещё { $count }
count-none = В счёт идут только партии между людьми, а их пока нет. Новый стол: /new{ $at }
count-title =
    { $period ->
        [tonight] <b>В дураках за последний вечер</b>
        [week] <b>В дураках за 7 дней</b>
        [month] <b>В дураках за 30 дней</b>
       *[all] <b>В дураках за всё время</b>
    }
count-order = <i>Сверху главные дураки. За большим столом проиграть обиднее, а один раз — просто не повезло.</i>
count-crowned =
    { $count ->
        [1] 👑 Дурак вечера: <b>{ $name }</b>
       *[other] 👑 Дураки вечера: <b>{ $name }</b>
    }
count-uncrowned = Дурака вечера нет: кому-то просто не шла карта.
count-none-lately = За это время партий между людьми не было.
button-every-club = Все мои столы

## In a result.

series-title = <b>Кто сколько раз в дураках</b>
result-epaulettes =
    { $count ->
        [1] 🎖 С погоном!
       *[other] 🎖🎖 С погонами на оба плеча!
    }

## One person's record.

stats-here = 📊 <b>{ $name }</b> в этой группе
stats-everywhere = 📊 <b>{ $name }</b> за всеми столами
stats-none = Сыгранных партий пока нет.
stats-people =
    В дураках: { $durak } из { $games ->
        [one] { $games } партии
       *[other] { $games } партий
    } · { $percent }%
stats-solo = <b>В дураках против компьютера</b>
stats-level =
    🤖 { $name }: { $durak } из { $games ->
        [one] { $games } партии
       *[other] { $games } партий
    } · { $percent }%
stats-streak-safe =
    { $count ->
        [1] В последней партии — не в дураках
        [one] Уже { $count } партия подряд без поражений
        [few] Уже { $count } партии подряд без поражений
       *[many] Уже { $count } партий подряд без поражений
    }
stats-streak-durak =
    { $count ->
        [1] В последней партии — в дураках
        [one] Уже { $count } партия подряд в дураках
        [few] Уже { $count } партии подряд в дураках
       *[many] Уже { $count } партий подряд в дураках
    }
stats-best-streak =
    { $count ->
        [one] Рекорд: { $count } партия без поражений
        [few] Рекорд: { $count } партии без поражений
       *[many] Рекорд: { $count } партий без поражений
    }
stats-best-partner = 🤝 Лучший напарник: <b>{ $name }</b> · в дураках { $durak } из { $games }
stats-unlucky-partner = 🤝 Товарищ по несчастью: <b>{ $name }</b> · в дураках { $durak } из { $games }
stats-rivals = <b>Личные встречи</b> · в дураках: { $name } — соперник
stats-rival =
    { $name }: { $mine }–{ $theirs } за { $games ->
        [one] { $games } партию
        [few] { $games } партии
       *[many] { $games } партий
    }
stats-epaulettes = 🎖 Погоны: { $count }
stats-whose = Не пойму, кто это из игроков группы. Укажите @username или полное имя либо ответьте на сообщение игрока командой /stats{ $at }.
stats-only-mine = Здесь /stats показывает только ваши результаты. Чужие можно посмотреть в группе.

## Счёт с каждым из друзей и вызов на партию.

friends-title = <b>Кто сколько раз в дураках</b>
friend-line = <b>{ $name }</b>: { $theirs }, вы: { $mine } · { $games ->
        [one] { $games } партия
        [few] { $games } партии
       *[many] { $games } партий
    }
friend-partner-line = <b>{ $name }</b> · { $games ->
        [one] { $games } партия
        [few] { $games } партии
       *[many] { $games } партий
    } в одной команде
button-friends = Друзья
button-challenge = Вызвать
button-challenge-named = Вызвать: { $name }
toast-challenged = Вызов отправлен.
challenge-stranger = Вызвать можно только того, с кем вы уже играли.
challenge-not-now = { $name } сегодня не может. Попробуйте завтра.
challenge-declined = { $name } сегодня не может.
