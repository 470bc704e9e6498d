"""The use cases, with their permissions. They know no transport, and `execute` is the one way to them."""
