"""Measurements and long proofs, each run with `python -m benchmarks.NAME`."""
