"""Lobbies, seats, turns and clocks, as plain functions on a `Table`. No Telegram, no SQL."""
