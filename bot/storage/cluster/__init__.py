"""All that only several workers need. The rest of the bot knows it as `cluster.Cluster`, and by its locks."""
