"""Messages on their way out. `planner` and `budget` decide on each call and when; `chat_queue` makes it."""
