# The live table: the ways to it from a chat, and what the bot tells its page. The page's own words are in live.ftl.

button-open-table = Живой стол
button-play-here = Играть здесь
hand-resting = 🃏 <b>{ $table }</b>: вы за живым столом. Закроете его — карты вернутся сюда.
open-table-here = Живой стол — по этой кнопке.

socket-takes =
    { $who ->
        [you] Вы берёте.
       *[other] { $name } берёт.
    }
socket-not-back = ждём
button-watch = Смотреть другую партию
socket-watch-which = Какую партию смотреть?

## Refusals: plain text, with no markup.

socket-no-table = Такого стола больше нет.
socket-no-other-game = Других партий здесь сейчас нет.
socket-typed-move = Это похоже на карту или ход, поэтому никто этого не увидел. Чтобы сходить, нажмите на карту.
socket-not-heard = Сообщение не отправлено.
socket-start-me-first = Карты я раздаю в личке, поэтому меня нужно один раз запустить. Откройте чат со мной и нажмите «Старт».

## Why a page is closed: plain text, with no markup.

socket-not-signed = Не могу понять, кто вы. Нажмите «Живой стол» в Telegram.
socket-stale = Эта страница открыта слишком давно. Закройте её и снова нажмите «Живой стол».
socket-members-only = Смотреть могут только участники группы, а вас я в ней не нашёл.
socket-removed = Вас убрали из-за этого стола.
socket-blocked = Владелец бота вас заблокировал. Начатые партии можно доиграть в нашем чате.
socket-erased = Ваши данные стёрты, и эта страница закрыта.
socket-replaced = Стол открыт в другом окне, поэтому здесь он закрыт.
socket-too-many-watchers = Мест для зрителей больше нет: их всего { $limit }.
socket-full = Сейчас открыто слишком много страниц. Пока можно играть в нашем чате.
socket-unavailable = Сейчас я не могу сохранять ходы. Пробую снова…
socket-late = Связь медленная. Пробую снова…
socket-malformed = Что-то пошло не так. Закройте страницу и снова нажмите «Живой стол».
socket-broken = Не получается показать этот стол. Ваши карты — в нашем чате.
