"""A game in progress: turns, throwing in, clocks, absence, votes and talk."""
