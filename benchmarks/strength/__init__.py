"""How well the computer players play."""
