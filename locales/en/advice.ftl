## Hints: plain text, with no markup.

hint = My advice: { $advice }.
advice-attack = play { $cards }
advice-beat = beat { $target } with { $cards }
advice-transfer = transfer with { $cards }
advice-take = take
advice-done = say Done
advice-resign = resign
advice-play-on = play on
why-wins = This wins by force.
why-draws = With best play this draws, and nothing does better.
why-cannot-lose = With best play from here you cannot lose.
why-lost = Against best play every move loses, so hope for a mistake.
why-too-late = Your opponent has no cards left, so no move saves the game.
why-goes-out = It empties your hand.
why-cannot-beat = You cannot beat everything on the table.
why-keeps-trumps = It keeps your trumps.
why-keeps-high-cards = It keeps your high cards.
why-keeps-pair = It keeps your cards of one rank together.
why-gains-trump = There is a trump among the cards you pick up.
why-gains-pair = You pick up a rank that you hold, and cards of one rank go out together.
why-passes-attack = It passes the whole attack on.
why-no-new-rank = Your card's rank is already on the table, so it opens no new rank to throw in.
why-dead-rank = Nobody else holds your card's rank, so it cannot be thrown in.
why-partners-rank = No opponent holds your card's rank, and a partner does not throw in on you.
why-only-beater = It is your only card that beats it.
why-free-discard = The defender is taking, so you get rid of cards for free.
why-unbeatable = The defender cannot beat this attack.
why-costs-a-trump = The defender must spend a trump or take.
why-several = It gets rid of several cards at once.
why-more-to-follow = You hold another of that rank to follow it.
why-partner-follows = Your partner holds that rank too, and can throw it in.
why-cheapest = You have no cheaper card to play here.
why-last-of-rank = The card you play has no pair in your hand, so you break none.
why-judgement = No simple rule decides here; it is my best guess.

## The review of a lost game.

button-review = Where did I go wrong?
toast-reviewing = { $ahead ->
        [0] Solving the endgame…
       *[other] You are in line for a review, with { $ahead } ahead of you.
    }
review-waiting = Your review is on its way.
review-failed = I could not solve it just now. Please ask again.
review-turned = <b>The game turned here</b>
review-already-lost = <b>The game was already lost here</b>
review-trump = Trump { $trump } · the stock is empty
review-theirs = Opponent: { $cards }
review-mine = You: { $cards }
review-lead = { $role ->
        [attacking] It was your lead.
       *[defending] It was your opponent's lead.
    }
review-table = { $role ->
        [attacking] You were attacking:
       *[defending] You were defending:
    }
review-taking = { $role ->
        [attacking] Your opponent was taking:
       *[defending] You were taking:
    }
review-chance =
    You chose to <b>{ $played }</b>. The move was to <b>{ $better }</b>: { $outcome ->
        [win] with best play, that wins.
        [draw] with best play, that draws.
       *[draw-at-least] with best play, that draws at least.
    }
review-no-chance = There was no way out. Against best play the game was lost as soon as the ending began: two players and an empty stock.
review-lost-from = Against best play there was no way out from here. What came before is too deep for me to solve.
review-unproved = That ending is too deep for me to solve, so I cannot say.
