"""An update in, a change to the stored tables, and an answer out. Handlers run inside a transaction."""
