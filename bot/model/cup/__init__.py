"""A championship, which the code calls a cup, as its command does."""
