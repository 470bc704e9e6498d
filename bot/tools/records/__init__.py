"""The commands that need no token and no database: replay, simulate and hint."""
