## Чемпіонат: налаштування столу та слова для них.

command-cup = Чемпіонат
cup-in-brief =
    🏆 Чемпіонат, { $rounds ->
        [one] { $rounds } тур
        [few] { $rounds } тури
       *[many] { $rounds } турів
    }
option-rounds =
    { $value ->
        [off] Одна партія
        [one] { $value } тур
        [few] { $value } тури
       *[many] { $value } турів
    }
option-table_size = Столи по { $value }
rules-cup =
    { $match ->
        [yes] <b>Чемпіонат.</b> В усіх турах грають ті самі дві команди. У кого більше перемог, ті й чемпіони.
       *[no] <b>Чемпіонат.</b> Хто вийшов першим, отримує 10 очок, дурень — 0. Якщо столів кілька, четверо найкращих грають фінал.
    }

typed-number-of =
    { $key ->
        [rounds] { $number } турів, { $number } раундів, { $number } кола
        [table_size] по { $number } людини, по { $number } гравці, столи по { $number } гравці
       *[none] —
    }
typed-number =
    { $number ->
        [n2] двоє, двох
        [n3] троє, трьох
        [n4] чотири, чотирьох
        [n5] п’ять, п’ятьох
        [n6] шість, шістьох
        [n7] сім
        [n8] вісім
        [n9] дев’ять
        [n1] один
        [n10] десять
       *[none] —
    }

## Таблиця. Фінал — тур 0.

cup-title = 🏆 <b>Чемпіонат</b>
cup-round =
    { $number ->
        [0] 🏆 Фінал
       *[other] Тур { $number } із { $rounds }
    }
cup-absent =
    { $state ->
        [gone] більше не грає
       *[expected] немає на місці
    }
decimal-mark = ,
cup-playing =
    { $last ->
        [yes] Триває тур { $number }, останній.
       *[no] Триває тур { $number } із { $rounds }.
    }
cup-playing-final = Триває фінал: { $names }
cup-breather = ⏱ Перерва { $seconds } с, потім тур { $number } із { $rounds }.
cup-breather-final = ⏱ Перерва { $seconds } с, потім фінал: { $names }
cup-next =
    { $number ->
        [0] Перерва. Далі фінал: { $names }
       *[other] Перерва. Далі тур { $number } із { $rounds }.
    }
cup-too-few = Грати поки нікому. Роздам, щойно гравці повернуться.
cup-points =
    { $final ->
        [yes] Хто вийде першим — 10 очок, дурень — 0. Четверо найкращих зіграють фінал.
       *[no] Хто вийде першим — 10 очок, дурень — 0.
    }
cup-then-final = Четверо найкращих зіграють фінал.
cup-tie-break =
    { $by ->
        [lot] Очок порівну, тож місце у фіналі вирішив жереб.
       *[rounds] Очок порівну, і до фіналу йде той, хто краще зіграв наприкінці.
    }
cup-vote = 🗳 Завершити чемпіонат? За — { $votes }, потрібно { $needed }.
cup-earned =
    { $stand_in ->
        [yes] { $name } +{ $points } <i>(дограв автопілот)</i>
       *[no] { $name } +{ $points }
    }
button-cup = 🏆 Чемпіонат
button-next-round = На наступний тур
button-standings = Таблиця
button-to-standings = 🏆 До таблиці
button-my-game = Моя партія
button-to-my-game = До своєї партії
button-watch-final = Дивитися фінал
button-watch-round = Дивитися партію
button-end-cup = Завершити чемпіонат
confirm-leave-cup = Залишаєте чемпіонат? Він триватиме без вас.
confirm-end-cup = Завершити чемпіонат? Вирішувати вам. Розпочатий тур дограють, і все зігране піде в рахунок.

## Підсумок.

cup-champion =
    { $count ->
        [1] Чемпіон
       *[other] Чемпіони
    }{ $how ->
        [final] {" "}за підсумком фіналу
       *[points] {""}
    }
cup-durak =
    { $count ->
        [1] Дурень
       *[other] Дурні
    } вечора
cup-no-champion = 🤝 <b>Чемпіонат завершено,</b> переможця немає.
stats-titles = 🏆 Перемог у чемпіонатах: { $count }
privacy-titles = Ваші перемоги в чемпіонатах ({ $count }).

## Спливні відповіді та відмови: простий текст без розмітки.

cup-joined = Ви в грі з наступної роздачі.
cup-left = Ви більше не граєте в чемпіонаті. Поки він триває, можна повернутися.
cup-vote-counted = Голосів поки { $votes } із { $needed }. Погодитися можна кнопкою під таблицею або командою /cancel{ $at }.
cup-cut-short =
    { $playing ->
        [yes] Цей тур буде останнім.
       *[no] Чемпіонат завершено.
    }
cup-is-ending = Чемпіонат і так закінчується: тривають останні партії.
cup-already-on = Тут уже триває чемпіонат. Роздайте, коли він закінчиться.
cup-needs-two = Для чемпіонату потрібні хоча б двоє людей.
cup-rounds = Турів може бути від 1 до { $most }.
cup-takes-nobody =
    { $match ->
        [yes] У цьому чемпіонаті грають дві команди, які його почали.
       *[no] До цього чемпіонату вже не потрапити.
    }
cup-kick-at-the-table = За це голосують під час партії, за своїм столом.
too-few-seats = Тоді місць буде { $seats }, а вас { $count }.
