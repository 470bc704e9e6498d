"""What each feature adds to a hand's danger, as fitted by `training`.

A row for each of `evaluation.FEATURES`; a column for each stage, from an empty stock to a full one.
"""

from engine.players.evaluation import Weights

_TWO_PLAYERS = (
    (0.028, 0.324, 0.202, 0.062, 0.016, 0.002),  # plain cards
    (-0.604, -0.442, -0.207, -0.072, 0.016, -0.016),  # their heights
    (0.471, 0.323, 0.145, -0.004, -0.075, -0.034),  # their squared heights
    (-1.746, -0.594, -0.36, -0.078, 0.0, -0.005),  # trumps
    (0.556, 0.712, 0.78, 0.727, 0.453, 0.247),  # their heights
    (-0.331, -0.811, -0.893, -0.929, -0.72, -0.54),  # their squared heights
    (0.973, 0.39, 0.152, -0.149, -0.192, -0.161),  # trumps, squared
    (-0.71, 0.045, 0.237, 0.209, 0.147, 0.133),  # no trump
    (0.392, 0.265, 0.096, 0.05, 0.022, 0.03),  # ranks among the plain cards
    (0.17, 0.083, 0.024, -0.049, -0.023, -0.014),  # the lower ranks among them
    (0.236, 0.077, 0.034, -0.034, -0.041, -0.019),  # plain suits held
    (-0.249, -0.022, -0.131, -0.001, 0.031, 0.017),  # the heights of their best cards
    (-0.018, -0.27, -0.159, -0.016, 0.017, -0.003),  # cards over six
    (-3.856, -0.738, -0.327, -0.154, -0.343, -0.506),  # one over the number of cards
    (-0.318, -0.106, -0.022, 0.025, 0.029, 0.016),  # trumps above all of the next player's
    (-0.028, -0.027, -0.007, -0.005, -0.01, -0.007),  # plain cards that only a trump of theirs beats
    (-0.307, -0.002, 0.046, 0.031, 0.037, 0.039),  # the same, if they have no trump
    (-0.092, -0.077, -0.041, -0.025, -0.003, -0.004),  # the same, if this seat opens
    (-1.365, -0.652, -0.222, 0.173, 0.304, -0.001),  # opens
    (0.15, 0.037, 0.066, 0.03, -0.004, -0.004),  # opens, times the ranks held
    (-3.606, 0.0, 0.0, 0.0, 0.0, 0.0),  # opens, and holds a single rank
    (0.076, 0.035, -0.013, -0.024, -0.028, 0.003),  # opens, times the plain cards
    (-0.014, 0.245, 0.34, 0.34, 0.542, 0.391),  # opens, times the share of its ranks open to a transfer
    (0.0, 0.0, 0.0, 0.0, 0.0, 0.0),  # defends, at a table of three or more
)

_MORE_PLAYERS = (
    (0.064, 0.164, 0.172, 0.189, 0.144, 0.09),  # plain cards
    (-0.146, -0.095, -0.145, -0.095, -0.087, -0.017),  # their heights
    (-0.001, -0.064, -0.079, -0.106, -0.056, -0.059),  # their squared heights
    (-0.612, -0.258, -0.246, -0.29, -0.232, -0.113),  # trumps
    (-0.018, -0.192, -0.092, 0.02, 0.038, -0.056),  # their heights
    (-0.288, -0.101, -0.204, -0.258, -0.245, -0.153),  # their squared heights
    (0.392, 0.118, 0.027, 0.129, 0.154, 0.0),  # trumps, squared
    (0.117, 0.083, 0.104, 0.09, 0.103, 0.014),  # no trump
    (0.394, 0.305, 0.282, 0.175, 0.168, 0.09),  # ranks among the plain cards
    (0.026, 0.009, -0.04, -0.073, -0.066, -0.048),  # the lower ranks among them
    (0.169, 0.033, -0.047, -0.03, 0.002, -0.017),  # plain suits held
    (-0.289, -0.166, -0.096, -0.076, -0.079, -0.028),  # the heights of their best cards
    (-0.065, -0.094, -0.075, -0.101, -0.088, -0.022),  # cards over six
    (-1.964, -0.051, -0.034, -0.041, -0.052, -0.001),  # one over the number of cards
    (-0.063, -0.044, -0.019, -0.019, -0.014, -0.017),  # trumps above all of the next player's
    (0.018, 0.009, 0.011, 0.007, 0.004, 0.005),  # plain cards that only a trump of theirs beats
    (-0.016, -0.005, 0.018, 0.017, 0.006, -0.019),  # the same, if they have no trump
    (0.006, -0.009, 0.015, 0.012, 0.009, 0.01),  # the same, if this seat opens
    (-0.713, -0.57, 0.325, -0.01, -0.051, 0.012),  # opens
    (0.072, 0.059, -0.025, -0.008, -0.003, 0.022),  # opens, times the ranks held
    (-1.944, 0.0, 0.0, 0.0, 0.0, 0.0),  # opens, and holds a single rank
    (0.007, -0.019, -0.065, -0.017, -0.006, -0.029),  # opens, times the plain cards
    (-0.051, 0.103, 0.068, 0.067, 0.06, -0.007),  # opens, times the share of its ranks open to a transfer
    (0.105, 0.147, 0.12, 0.121, 0.088, 0.091),  # defends, at a table of three or more
)

WEIGHTS: Weights = {
    (two, stage): column
    for two, rows in ((True, _TWO_PLAYERS), (False, _MORE_PLAYERS))
    for stage, column in enumerate(zip(*rows, strict=True))
}
