"""What ships beside the bot: the demo, the Bot API sandbox, the set-up check and the record commands."""
