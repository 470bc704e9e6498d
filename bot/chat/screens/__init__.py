"""Pure functions from a `TableView` to text, keyboards and pictures."""
