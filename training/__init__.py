"""Trains the network of `strong` by self-play, on NumPy. It is not part of the wheel."""
