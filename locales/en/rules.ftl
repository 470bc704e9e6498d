# Options and the rules. $at is "@name_of_the_bot" in a group and empty in private.

## Options. $value is the word that /settings takes.

preset-podkidnoy = Podkidnoy
preset-perevodnoy = Perevodnoy
preset-classic = Classic
preset-no-draws = No draws
seconds = { $count } s
minutes = { $count } min
hours = { $count } h
pace-line = { $time } a move
lobby-open-passing = Quick passing: everyone sees who has nothing to throw in.
option-passing =
    { $value ->
        [open] Quick passing
       *[secret] Secret passing
    }
rule-passing =
    { $value ->
        [open] Whoever has nothing to add is passed over at once, and everyone sees that.
       *[secret] The attacker always presses Done. The others have { $seconds } s, or more if they press Wait.
    }
option-deck = { $value } cards
option-transfer =
    { $value ->
        [on] With transfers
       *[off] No transfers
    }
option-throwers =
    { $value ->
        [neighbours] Neighbours throw in
       *[all] Everyone throws in
    }
option-first_bout = First bout up to { $value } cards
option-lead =
    { $value ->
        [single] Lead one card only
       *[several] Lead several of a rank
    }
option-ask_again =
    { $value ->
        [on] Ask again after Done
       *[off] Done is final
    }
option-throw_after_take =
    { $value ->
        [on] Throw in after a take
       *[off] A take ends the bout
    }
option-draws =
    { $value ->
        [on] Draws allowed
       *[off] Last out is the durak
    }
option-shed =
    { $value ->
        [on] Shed matching cards
       *[off] No shedding
    }
option-places =
    { $value ->
        [on] Name places too
       *[off] No places
    }
option-next_lead =
    { $value ->
        [lowest_trump] Lowest trump always opens
       *[after_durak] Player after the durak opens
    }

## The rules in full.

rules-title = <b>Durak: { $game }</b>
rules-aim = Get rid of your cards. Whoever is left holding any is the durak, the fool.
rule-deck = The deck has { $value } cards. Everyone gets six, and the rest are the <b>stock</b>. Its open card names the <b>trump</b> suit.
rules-ranks = The <b>ranks</b>, low to high: { $ranks } (jack, queen, king, ace).
rule-lead =
    { $value ->
        [single] <b>Attack.</b> Lead, that is, put down one card. The next player defends.
       *[several] <b>Attack.</b> Lead, that is, put down a card or several of one rank. The next player defends.
    }
rules-defence = <b>Defence.</b> Beat each card with a higher one of its suit; any trump beats the other suits. Or <b>take</b> all that is on the table into your hand.
rule-transfer =
    { $value ->
        [on] Before beating anything you may <b>transfer</b>: add a card of the same rank, and the next player must defend, if they hold enough cards.
       *[off] The attack cannot be passed on.
    }
rule-throwers =
    { $value ->
        [neighbours] <b>Throwing in.</b> The defender's two neighbours may add cards of any rank on the table, or press Done.
       *[all] <b>Throwing in.</b> The others may add cards of any rank on the table, or press Done.
    }
rule-first_bout =
    { $value ->
        [5] An attack holds up to six cards, five in the first bout, and never more than the defender had.
       *[6] An attack holds up to six cards, and never more than the defender had.
    }
rule-ask_again =
    { $value ->
        [on] After Done you are asked again if more cards are played, unless you said it ahead.
       *[off] After Done you are not asked again in that bout, unless the defender takes.
    }
rule-throw_after_take =
    { $value ->
        [on] Cards may still be added after the defender takes.
       *[off] Taking ends the bout at once.
    }
rules-bout-end = That is one <b>bout</b>. If all was beaten, the cards are discarded and the defender leads next; one who took loses the turn. Everyone draws up to six while the stock lasts.
rules-finer-points = <b>The finer points</b>
rules-answering = Once all is beaten, everyone who may throw in is asked at once. You can also answer ahead: tap a card to line it up unseen, or press Done. Cards go down in order, the attacker's first.
rule-shed = After a successful defence the attackers also discard what they could still have thrown in, up to the limit.
rule-draws =
    { $value ->
        [on] <b>The end.</b> With the stock gone, an empty hand is out. If the last cards go out together, it is a draw.
       *[off] <b>The end.</b> With the stock gone, an empty hand is out. If the last cards go out together, whoever ran out last is the durak.
    }
rules-endless = Fifty takes in a row with an empty stock are a draw.
rule-places =
    { $value ->
        [on] The first out wins, and the others take places in order.
       *[off] There is no winner, only a durak.
    }
rule-next_lead =
    { $value ->
        [lowest_trump] The lowest trump opens every game.
       *[after_durak] The lowest trump opens the first game, and the player after the durak opens the next.
    }
rules-pace = <b>Time.</b> You have { $time } a move. After that I move for you, and after two in a row a computer stands in until you are back. Alone against computers there is no clock.
rules-only-move = A move that is the only one possible, I make for you at once.
rules-no-clock = <b>Time.</b> Alone against computers there is no clock.
