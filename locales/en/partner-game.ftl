## A partner game, after the deal. $names is a side, as in "Anna + Oleg".

status-for-partner = ⏳ Waiting for { $name } (for a partner)
status-sides-away = 💤 Everyone is away, so the game waits. After three days stand-ins will finish it.
prompt-for-partner =
    { $duty ->
        [lead] 👉 <b>Lead for your partner.</b>
        [beat] 👉 For your partner: <b>beat { $cards } or take.</b>
        [beat-transfer] 👉 For your partner: <b>beat { $cards }, transfer or take.</b>
        [transfer] 👉 For your partner: <b>transfer or take.</b>
       *[take] 👉 For your partner: nothing to beat with. <b>Press Take.</b>
    }
you-have-gone-out = ✅ You are out.
partner-defends = Your partner is defending, and nobody throws in on a partner.
vote-other-side = Someone from the other team must agree.
one-side = That needs a vote from a team where nobody can give one. You can /leave{ $at }, or in a group ask an admin who is not playing.
kicked-from-a-side = It counts for you only if your team loses.

## The result. $reader is "in" or "out" for a loser, by whether they still held cards.

result-side =
    { $reader ->
        [in] <b>Your team lost.</b> Duraks: { $names }
        [out] You went out, but <b>your team lost.</b> Duraks: { $names }
       *[other] <b>{ $names } are the duraks!</b>
    }
result-your-side-won = Your team won!
result-epaulettes-for =
    { $count ->
        [1] 🎖 An epaulette
       *[other] 🎖🎖 Both epaulettes
    } for { $who ->
        [you] you
       *[other] { $name }
    }!
place-side = 🏆 Winners: { $names }
