"""A game in progress, and its end."""
