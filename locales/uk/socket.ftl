# The live table: the ways to it from a chat, and what the bot tells its page. The page's own words are in live.ftl.

button-open-table = Живий стіл
button-play-here = Грати тут
hand-resting = 🃏 <b>{ $table }</b>: ви за живим столом. Закриєте його — карти повернуться сюди.
open-table-here = Живий стіл — за цією кнопкою.

socket-takes =
    { $who ->
        [you] Ви берете.
       *[other] { $name } бере.
    }
socket-not-back = чекаємо
button-watch = Дивитися іншу партію
socket-watch-which = Яку партію дивитися?

## Refusals: plain text, with no markup.

socket-no-table = Такого столу більше немає.
socket-no-other-game = Інших партій тут зараз немає.
socket-typed-move = Це схоже на карту або хід, тому ніхто цього не побачив. Щоб походити, торкніться карти.
socket-not-heard = Повідомлення не надіслано.
socket-start-me-first = Карти я роздаю в приваті, тому мене треба один раз запустити. Відкрийте чат зі мною й натисніть «Розпочати».

## Why a page is closed: plain text, with no markup.

socket-not-signed = Не можу зрозуміти, хто ви. Натисніть «Живий стіл» у Telegram.
socket-stale = Цю сторінку відкрито надто давно. Закрийте її й знову натисніть «Живий стіл».
socket-members-only = Дивитися можуть лише учасники групи, а вас я в ній не знайшов.
socket-removed = Вас вилучили з-за цього столу.
socket-blocked = Власник бота вас заблокував. Розпочаті партії можна дограти в нашому чаті.
socket-erased = Ваші дані стерто, і цю сторінку закрито.
socket-replaced = Стіл відкрито в іншому вікні, тому тут його закрито.
socket-too-many-watchers = Місць для глядачів більше немає: їх лише { $limit }.
socket-full = Зараз відкрито забагато сторінок. Поки що можна грати в нашому чаті.
socket-unavailable = Зараз я не можу зберігати ходи. Пробую знову…
socket-late = Зв’язок повільний. Пробую знову…
socket-malformed = Щось пішло не так. Закрийте сторінку й знову натисніть «Живий стіл».
socket-broken = Не виходить показати цей стіл. Ваші карти — у нашому чаті.
