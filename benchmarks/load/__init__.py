"""The real process under load, driven over loopback by players who tap buttons."""
