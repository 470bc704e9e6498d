"""After a game: its closed table, the counts, the replay and the review."""
