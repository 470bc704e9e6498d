"""A scenario sets a stage, measures, and returns its figures."""
