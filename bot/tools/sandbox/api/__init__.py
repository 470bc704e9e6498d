"""What answers the bot's calls: the HTTP server, the decoding of parameters, and the Bot API methods."""
