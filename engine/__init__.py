"""Durak itself: standard library only, with no I/O, no clock and no randomness of its own."""
