"""A handler reads a command or a button, calls one use case, and words the outcome. `routes` lists them all."""
