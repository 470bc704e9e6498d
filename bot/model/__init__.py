"""The model: lobbies, games and their results, as immutable values. No I/O; instants are on the game clock."""
