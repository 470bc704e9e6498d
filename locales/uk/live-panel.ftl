# The live table's panel, menu and talk. As in live.ftl, no message can choose a variant.

live-title = Дурень
live-menu = Меню
live-other-tables = Інші ваші столи
live-to-chat = Повернутися в чат
live-four-colours = Чотириколірна колода
live-by-suit = Сортувати за мастями
live-sounds = Звуки
live-keys = ← → — обрати карту, Enter — зіграти, T — «Беру», D — «Бито».
live-play-here = Грати тут
live-talk = Чат
live-write = Написати
live-talk-field = Сказати всьому столу
live-send = Сказати
live-replay = { button-replay }
live-review = { button-review }
live-says = { $name } каже: { $text }
live-fold = Подивитися на стіл
live-copied = Скопійовано.
live-times-durak = { $durak } із { $games }
