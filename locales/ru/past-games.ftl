## Сыгранные партии: /games, повтор в чате и запись.

command-games = Последние партии
command-replay = Повтор моей последней партии
games-none = Здесь ещё не доиграли ни одной партии.
games-draw = 🤝 <b>Ничья</b>
button-games = Партии
button-earlier-games = Раньше ›
button-latest-games = ‹ Последние
button-replay = Повтор
button-replay-live = Повтор на столе
button-record = Запись файлом

telling-trump = Козырь <b>{ $trump }</b>
telling-bout = <b>Кон { $number }</b> · в колоде { $stock }
telling-takes =
    { $who ->
        [you] Вы взяли.
       *[other] { $name } берёт.
    }
telling-declined =
    { $who ->
        [you] Вы взяли, <b>хотя было чем бить</b>
       *[other] { $name } берёт, <b>хотя есть чем бить</b>
    }: { $cards }.
replay-not-over = Эта партия не доиграна.

no-record = У вас пока нет сыгранных партий.
record-caption = Команда <code>durak-bot replay FILE</code> покажет эту партию ход за ходом и проверит, что раздачу не подменили.
record-not-yours = Запись партии — только для тех, кто в ней играл.
record-sent = Файл — в нашем чате.
