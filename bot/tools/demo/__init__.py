"""The real bot against the sandbox, with a page to play in."""
