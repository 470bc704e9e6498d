"""Opening a lobby, sitting down in it, calling players back, and dealing."""
