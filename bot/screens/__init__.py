"""Pure functions from stored state to text, keyboards and pictures. Cards reach them only in a `View`."""
