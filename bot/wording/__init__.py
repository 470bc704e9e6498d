"""Tables put into words, for both front ends. What is marked up is in Telegram's HTML."""
