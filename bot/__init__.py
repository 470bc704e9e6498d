"""The Telegram host for the Durak engine."""
