"""The connections, the schema with its migrations, and the writer with its transactions."""
