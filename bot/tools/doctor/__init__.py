"""`durak-bot doctor`. Every check only reads, and none asks for updates, so it is safe beside a running bot."""
