"""What takes both a table and the database: opening, dealing, finishing, and acting when time is up."""
