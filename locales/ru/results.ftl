# Конец партии. $who — как в game.ftl.

result-durak =
    { $who ->
        [you] <b>Вы остались в дураках!</b>
       *[other] <b>{ $name } остаётся в дураках!</b>
    }
result-you-won = Победа!
result-you-are-safe = Вы не в дураках!
result-resigned =
    { $who ->
        [you] <b>Вы сдались и остались в дураках.</b>
       *[other] <b>{ $name } сдаётся и остаётся в дураках.</b>
    }
result-kicked = <b>В дураках автопилот ({ $name }).</b> Это не в счёт.
result-draw = <b>Ничья:</b> карты кончились одновременно. Дурака нет.
result-endless = <b>Ничья:</b> 50 конов подряд никто не отбился.
result-left-with = На руках: { $cards }
result-order = Вышли: { $names }
place =
    { $place ->
        [1] 🏆 Первое место: { $name }
       *[other] { $place }. { $name }
    }
game-cancelled = { $table }: партия отменена и в счёт не идёт.
game-expired = { $table }: никто не вернулся. Партия закрыта и в счёт не идёт.
table-set-aside = Данные одного из ваших столов повредились, и его пришлось закрыть. В счёт он не идёт. Извините! Новый стол: /new
button-play-again = Сыграть ещё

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
