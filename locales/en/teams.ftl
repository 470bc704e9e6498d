# Partners before the deal: the option, its rules, and sides in a lobby.

option-teams =
    { $value ->
        [on] 2 vs 2
        [threes] 3 vs 3
       *[off] No pairs
    }
rule-teams =
    <b>Partners.</b> Two teams sit alternately, and only opponents attack and throw in. Nobody sees a partner's cards.
    Once you are out, <b>your partner plays your turns too</b>, in attack and in defence.
