"""The use cases, with their permissions. They know no transport, and only they change tables, people and groups."""
