"""Before the deal: a lobby, its transitions, and who is seated where."""
