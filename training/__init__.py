"""Trains the network of `strong` by self-play, on NumPy. It is not part of the wheel."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The number of threads changes the rounding, and so the weights.
