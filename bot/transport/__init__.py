"""Polling and the webhook in; the sender out."""
