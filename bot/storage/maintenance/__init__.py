"""Looking after an SQLite database's files: checks, backups, restores and wiping."""
