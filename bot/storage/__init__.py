"""The schema, its migrations and every query, for SQLite and PostgreSQL alike."""
