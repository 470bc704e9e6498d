"""What each feature adds to a hand's danger.

A row for each of `evaluation.FEATURES`; a column for each stage, from an empty stock to a full one.
They began as a fit to self-play (see `training`). Those for two players were then corrected by match
results, since the fit undervalues trumps and high cards while there is a stock, and hoards.
"""

from engine.players.evaluation import Weights

_TWO_PLAYERS = (
    (-0.001, 0.456, 0.353, 0.219, 0.19, 0.165),  # plain cards
    (-0.102, -0.379, -0.437, -0.398, -0.37, -0.372),  # their heights
    (0.0, 0.0, 0.0, 0.0, 0.0, 0.0),  # their squared heights
    (-2.036, -0.968, -0.679, -0.404, -0.408, -0.42),  # trumps
    (0.0, 0.0, 0.0, 0.0, 0.0, 0.0),  # their heights
    (0.323, -0.055, -0.257, -0.315, -0.262, -0.29),  # their squared heights
    (1.296, 0.459, 0.149, -0.123, -0.151, -0.157),  # trumps, squared
    (-0.013, -0.127, 0.186, 0.18, 0.045, 0.129),  # no trump
    (0.434, 0.185, 0.096, 0.05, 0.033, 0.021),  # ranks among the plain cards
    (0.116, 0.139, 0.032, 0.023, 0.013, 0.025),  # the lower ranks among them
    (0.224, 0.086, -0.005, -0.043, -0.022, -0.037),  # plain suits held
    (-0.316, -0.161, -0.033, 0.071, 0.105, 0.061),  # the heights of their best cards
    (-0.054, -0.19, -0.066, 0.044, 0.067, 0.057),  # cards over six
    (-4.167, -0.637, -0.186, -0.191, -0.256, -0.527),  # one over the number of cards
    (-0.404, -0.165, -0.032, 0.004, -0.017, -0.012),  # trumps above all of the next player's
    (-0.036, -0.016, -0.014, -0.023, -0.028, -0.016),  # plain cards that only a trump of theirs beats
    (-0.237, 0.012, 0.069, 0.024, 0.035, 0.044),  # the same, if they have no trump
    (-0.067, -0.09, -0.053, -0.026, -0.016, -0.003),  # the same, if this seat opens
    (-2.26, -0.47, -0.332, -0.014, 0.061, -0.074),  # opens
    (0.398, 0.057, 0.091, 0.055, 0.053, 0.022),  # opens, times the ranks held
    (-3.346, 0.0, 0.0, 0.0, 0.0, 0.0),  # opens, and holds a single rank
    (0.022, 0.007, -0.025, -0.033, -0.041, -0.014),  # opens, times the plain cards
    (-0.089, 0.064, 0.334, 0.334, 0.517, 0.313),  # opens, times the share of its ranks open to a transfer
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
