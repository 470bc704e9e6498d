## Счёт с каждым из друзей и вызов на партию.

friends-title = <b>Кто сколько раз в дураках</b>
friend-line = <b>{ $name }</b>: { $theirs }, вы: { $mine } · { $games ->
        [one] { $games } партия
        [few] { $games } партии
       *[many] { $games } партий
    }
friend-partner-line = <b>{ $name }</b> · { $games ->
        [one] { $games } партия
        [few] { $games } партии
       *[many] { $games } партий
    } в одной команде
button-friends = Друзья
button-challenge = Вызвать
button-challenge-named = Вызвать: { $name }
toast-challenged = Вызов отправлен.
challenge-stranger = Вызвать можно только того, с кем вы уже играли.
challenge-not-now = { $name } сегодня не может. Попробуйте завтра.
challenge-declined = { $name } сегодня не может.
