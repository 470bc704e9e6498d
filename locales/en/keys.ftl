## Toasts for taps on a hand's keys: plain text, without markup.

tapped-twice = A double tap counts once.
keys-changed = The keys have just changed. Look, then tap again.
choose-first = Tap a card first.
toast-ticked = Ticked: { $cards }
toast-none-ticked = No card is ticked.
