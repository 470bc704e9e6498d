## Рахунок із кожним із друзів і виклик на партію.

friends-title = <b>Хто скільки разів у дурнях</b>
friend-line = <b>{ $name }</b>: { $theirs }, ви: { $mine } · { $games ->
        [one] { $games } партія
        [few] { $games } партії
       *[many] { $games } партій
    }
button-friends = Друзі
button-challenge = Покликати
button-challenge-named = Покликати: { $name }
toast-challenged = Покликав. Чекаємо на відповідь.
challenge-stranger = Покликати можна лише того, з ким ви вже грали.
challenge-not-now = Зараз покликати не можу. Надішліть посилання самі: /new
