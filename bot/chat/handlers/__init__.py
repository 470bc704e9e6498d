"""Pure translation: what is typed becomes a command, and an outcome becomes a toast or a reply."""
