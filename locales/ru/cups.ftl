## Чемпионат: настройки стола и слова для них.

command-cup = Чемпионат
cup-in-brief =
    🏆 Чемпионат, { $rounds ->
        [one] { $rounds } тур
        [few] { $rounds } тура
       *[many] { $rounds } туров
    }
option-rounds =
    { $value ->
        [off] Одна партия
        [one] { $value } тур
        [few] { $value } тура
       *[many] { $value } туров
    }
option-table_size = Столы по { $value }
rules-cup =
    { $match ->
        [yes] <b>Чемпионат.</b> Во всех турах играют те же две команды. У кого больше побед, те и чемпионы.
       *[no] <b>Чемпионат.</b> Кто вышел первым, получает 10 очков, дурак — 0. Если столов несколько, четверо лучших играют финал.
    }

typed-number-of =
    { $key ->
        [rounds] { $number } тур, { $number } раунд, { $number } круг
        [table_size] по { $number }, столы по { $number }, столы на { $number }, столы по { $number } человека, по { $number } человека, по { $number } за столом
       *[none] —
    }
typed-number =
    { $number ->
        [n1] один
        [n2] два, двое, двоих
        [n3] три, трое, троих, трёх
        [n4] четыре, четверо, четверых, четырёх
        [n5] пять, пяти, пятеро, пятерых
        [n6] шесть, шестеро, шестерых
        [n7] семь
        [n8] восемь
        [n9] девять
        [n10] десять
       *[none] —
    }

## Таблица. Финал — тур 0.

cup-title = 🏆 <b>Чемпионат</b>
cup-round =
    { $number ->
        [0] 🏆 Финал
       *[other] Тур { $number } из { $rounds }
    }
cup-absent =
    { $state ->
        [gone] больше не играет
       *[expected] нет на месте
    }
decimal-mark = ,
cup-playing =
    { $last ->
        [yes] Идёт тур { $number }, последний.
       *[no] Идёт тур { $number } из { $rounds }.
    }
cup-playing-final = Идёт финал: { $names }
cup-breather = ⏱ Перерыв { $seconds } с, потом тур { $number } из { $rounds }.
cup-breather-final = ⏱ Перерыв { $seconds } с, потом финал: { $names }
cup-next =
    { $number ->
        [0] Перерыв. Дальше финал: { $names }
       *[other] Перерыв. Дальше тур { $number } из { $rounds }.
    }
cup-too-few = Играть пока некому. Раздам, как только игроки вернутся.
cup-points =
    { $final ->
        [yes] Кто выйдет первым, тому 10 очков, дураку — 0. Четверо лучших сыграют финал.
       *[no] Кто выйдет первым, тому 10 очков, дураку — 0.
    }
cup-then-final = Четверо лучших сыграют финал.
cup-tie-break =
    { $by ->
        [lot] Очков поровну, так что место в финале решил жребий.
       *[rounds] Очков поровну, и в финал идёт тот, кто лучше сыграл под конец.
    }
cup-vote = 🗳 Закончить чемпионат? За — { $votes }, нужно { $needed }.
cup-earned =
    { $stand_in ->
        [yes] { $name } +{ $points } <i>(доиграл автопилот)</i>
       *[no] { $name } +{ $points }
    }
button-cup = 🏆 Чемпионат
button-next-round = На следующий тур
button-standings = Таблица
button-to-standings = 🏆 К таблице
button-my-game = Моя партия
button-to-my-game = К своей партии
button-watch-final = Смотреть финал
button-watch-round = Смотреть партию
button-end-cup = Закончить чемпионат
confirm-leave-cup = Уходите из чемпионата? Он продолжится без вас.
confirm-end-cup = Закончить чемпионат? Решать вам. Начатый тур доиграют, и всё сыгранное пойдёт в счёт.

## Итог.

cup-champion =
    { $count ->
        [1] Чемпион
       *[other] Чемпионы
    }{ $how ->
        [final] {" "}по итогам финала
       *[points] {""}
    }
cup-durak =
    { $count ->
        [1] Дурак
       *[other] Дураки
    } вечера
cup-no-champion = 🤝 <b>Чемпионат окончен,</b> победителя нет.
stats-titles = 🏆 Побед в чемпионатах: { $count }
privacy-titles = Ваши победы в чемпионатах ({ $count }).

## Всплывающие ответы и отказы: простой текст без разметки.

cup-joined = Вы в игре со следующей раздачи.
cup-left = Вы больше не играете в чемпионате. Пока он идёт, можно вернуться.
cup-vote-counted = Голосов пока { $votes } из { $needed }. Согласиться можно кнопкой под таблицей или командой /cancel{ $at }.
cup-cut-short =
    { $playing ->
        [yes] Этот тур будет последним.
       *[no] Чемпионат закончен.
    }
cup-is-ending = Чемпионат и так заканчивается: идут последние партии.
cup-already-on = Здесь уже идёт чемпионат. Раздайте, когда он закончится.
cup-needs-two = Для чемпионата нужны хотя бы два человека.
cup-rounds = Туров может быть от 1 до { $most }.
cup-takes-nobody =
    { $match ->
        [yes] В этом чемпионате играют две команды, которые его начали.
       *[no] В этот чемпионат уже не попасть.
    }
cup-kick-at-the-table = За это голосуют во время партии, за своим столом.
too-few-seats = Тогда мест будет { $seats }, а вас { $count }.
