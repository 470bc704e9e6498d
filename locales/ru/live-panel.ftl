# The live table's panel, menu and talk. As in live.ftl, no message can choose a variant.

live-title = Дурак
live-menu = Меню
live-other-tables = Другие ваши столы
live-to-chat = Вернуться в чат
live-four-colours = Четырёхцветная колода
live-by-suit = Сортировать по мастям
live-sounds = Звуки
live-keys = ← → — выбрать карту, Enter — сыграть, T — «Беру», D — «Бито».
live-play-here = Играть здесь
live-talk = Чат
live-write = Написать
live-talk-field = Сказать всему столу
live-send = Сказать
live-replay = { button-replay }
live-review = { button-review }
live-says = { $name } говорит: { $text }
live-fold = Посмотреть на стол
live-copied = Скопировано.
live-times-durak = { $durak } из { $games }
