## Рахунок із кожним із друзів і виклик на партію.

friends-title = <b>Хто скільки разів у дурнях</b>
friend-line = <b>{ $name }</b>: { $theirs }, ви: { $mine } · { $games ->
        [one] { $games } партія
        [few] { $games } партії
       *[many] { $games } партій
    }
friend-partner-line = <b>{ $name }</b> · { $games ->
        [one] { $games } партія
        [few] { $games } партії
       *[many] { $games } партій
    } в одній команді
button-friends = Друзі
button-challenge = Викликати
button-challenge-named = Викликати: { $name }
toast-challenged = Виклик надіслано.
challenge-stranger = Викликати можна лише того, з ким ви вже грали.
challenge-not-now = { $name } сьогодні не може. Спробуйте завтра.
challenge-declined = { $name } сьогодні не може.
