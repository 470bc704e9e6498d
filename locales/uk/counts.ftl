## The durak count.

count-line = { $name }: { $durak } з { $games } · { $percent }%
count-and-others = { $names } і ще { $count }
count-more = …і ще { $count }
count-none = Рахуються лише партії між людьми, а їх поки немає. Новий стіл: /new{ $at }
count-title =
    { $period ->
        [tonight] <b>У дурнях за останній вечір</b>
        [week] <b>У дурнях за 7 днів</b>
        [month] <b>У дурнях за 30 днів</b>
       *[all] <b>У дурнях за весь час</b>
    }
count-order = <i>Угорі головні дурні. За великим столом програти прикріше. Один раз — просто не пощастило.</i>
count-crowned =
    { $count ->
        [1] 👑 Дурень вечора: <b>{ $name }</b>
       *[other] 👑 Дурні вечора: <b>{ $name }</b>
    }
count-uncrowned = Дурня вечора немає: комусь просто не йшла карта.
count-none-lately = За цей час партій між людьми не було.
button-every-club = Усі мої столи

## In a result.

series-title = <b>Хто скільки разів у дурнях</b>
result-epaulettes =
    { $count ->
        [1] 🎖 З погоном!
       *[other] 🎖🎖 З погонами на обидва плеча!
    }

## One person's record.

stats-here = 📊 <b>{ $name }</b> у цій групі
stats-everywhere = 📊 <b>{ $name }</b> за всіма столами
stats-none = Зіграних партій поки немає.
stats-people =
    У дурнях: { $durak } з { $games ->
        [one] { $games } партії
       *[other] { $games } партій
    } · { $percent }%
stats-solo = <b>У дурнях проти комп’ютера</b>
stats-level =
    🤖 { $name }: { $durak } з { $games ->
        [one] { $games } партії
       *[other] { $games } партій
    } · { $percent }%
stats-streak-safe =
    { $count ->
        [1] В останній партії — не в дурнях
        [one] Уже { $count } партія поспіль без поразок
        [few] Уже { $count } партії поспіль без поразок
       *[many] Уже { $count } партій поспіль без поразок
    }
stats-streak-durak =
    { $count ->
        [1] В останній партії — у дурнях
        [one] Уже { $count } партія поспіль у дурнях
        [few] Уже { $count } партії поспіль у дурнях
       *[many] Уже { $count } партій поспіль у дурнях
    }
stats-best-streak =
    { $count ->
        [one] Рекорд: { $count } партія без поразок
        [few] Рекорд: { $count } партії без поразок
       *[many] Рекорд: { $count } партій без поразок
    }
stats-best-partner = 🤝 Найкращий напарник: <b>{ $name }</b> · у дурнях { $durak } з { $games }
stats-unlucky-partner = 🤝 Товариш по нещастю: <b>{ $name }</b> · у дурнях { $durak } з { $games }
stats-rivals = <b>Особисті зустрічі</b> · у дурнях: { $name } — суперник
stats-rival =
    { $name }: { $mine }–{ $theirs } за { $games ->
        [one] { $games } партію
        [few] { $games } партії
       *[many] { $games } партій
    }
stats-epaulettes = 🎖 Погони: { $count }
stats-whose = Не розумію, хто це з гравців групи. Укажіть @username чи повне ім’я або дайте відповідь на повідомлення гравця командою /stats{ $at }.
stats-only-mine = Тут /stats показує лише ваші результати. Чужі можна глянути в групі.

## Рахунок із кожним із друзів і виклик на партію.

friends-title = <b>Хто скільки разів у дурнях</b>
friend-line = <b>{ $name }</b>: { $theirs }, ви: { $mine } · { $games ->
        [one] { $games } партія
        [few] { $games } партії
       *[many] { $games } партій
    }
friend-partner-line = <b>{ $name }</b> · { $games ->
        [one] { $games } партія
        [few] { $games } партії
       *[many] { $games } партій
    } в одній команді
button-friends = Друзі
button-challenge = Викликати
button-challenge-named = Викликати: { $name }
toast-challenged = Виклик надіслано.
challenge-stranger = Викликати можна лише того, з ким ви вже грали.
challenge-not-now = { $name } сьогодні не може. Спробуйте завтра.
challenge-declined = { $name } сьогодні не може.
