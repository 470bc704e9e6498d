## The count against each friend, and challenging one of them.

friends-title = <b>Times durak in your games together</b>
friend-line = <b>{ $name }</b>: { $theirs }, you: { $mine } · { $games ->
        [one] { $games } game
       *[other] { $games } games
    }
friend-partner-line = <b>{ $name }</b> · { $games ->
        [one] { $games } game
       *[other] { $games } games
    } as your partner
button-friends = Friends
button-challenge = Challenge
button-challenge-named = Challenge { $name }
toast-challenged = Challenge sent.
challenge-stranger = You can challenge only someone you have played with.
challenge-not-now = I cannot call { $name } now. Try again tomorrow.
challenge-declined = { $name } cannot play today.
