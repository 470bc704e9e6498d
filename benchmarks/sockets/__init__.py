"""The live table under load: how soon a move reaches the other pages, and how they come back."""
