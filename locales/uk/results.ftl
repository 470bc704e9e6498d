# Кінець партії. $who — як у game.ftl.

result-durak =
    { $who ->
        [you] <b>Ви лишилися в дурнях!</b>
       *[other] <b>{ $name } лишається в дурнях!</b>
    }
result-you-won = Перемога!
result-you-are-safe = Ви не в дурнях!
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
