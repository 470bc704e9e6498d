"""People and groups: their news, settings, privacy and history."""
