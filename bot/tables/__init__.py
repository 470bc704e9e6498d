"""The model: lobbies, games, clocks and votes, as functions on a `Table`. No I/O; instants are on the game clock."""
