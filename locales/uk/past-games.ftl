## Зіграні партії: /games, повтор у чаті й запис.

command-games = Останні партії
command-replay = Повтор моєї останньої партії
games-none = Тут ще не дограли жодної партії.
games-draw = 🤝 <b>Нічия</b>
button-games = Партії
button-earlier-games = Раніше ›
button-latest-games = ‹ Останні
button-replay = Повтор
button-replay-live = Повтор на столі
button-record = Запис файлом

telling-trump = Козир <b>{ $trump }</b>
telling-bout = <b>Кін { $number }</b> · у колоді { $stock }
telling-takes =
    { $who ->
        [you] Ви взяли.
       *[other] { $name } бере.
    }
telling-declined =
    { $who ->
        [you] Ви взяли, <b>хоча було чим бити</b>
       *[other] { $name } бере, <b>хоча є чим бити</b>
    }: { $cards }.
replay-not-over = Цю партію не дограно.

no-record = У вас поки немає зіграних партій.
record-caption = Команда <code>durak-bot replay FILE</code> покаже цю партію хід за ходом і перевірить, що роздачу не підмінили.
record-not-yours = Запис партії — лише для тих, хто в ній грав.
record-sent = Файл — у нашому чаті.
