"""All that only several workers need. The rest of the bot knows only `interface.Cluster`, and `locks`."""
