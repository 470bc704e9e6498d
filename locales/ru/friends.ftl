## Счёт с каждым из друзей и вызов на партию.

friends-title = <b>Кто сколько раз в дураках</b>
friend-line = <b>{ $name }</b>: { $theirs }, вы: { $mine } · { $games ->
        [one] { $games } партия
        [few] { $games } партии
       *[many] { $games } партий
    }
button-friends = Друзья
button-challenge = Позвать
button-challenge-named = Позвать: { $name }
toast-challenged = Позвал. Ждём ответа.
challenge-stranger = Позвать можно только того, с кем вы уже играли.
challenge-not-now = Сейчас позвать не могу. Отправьте ссылку сами: /new
