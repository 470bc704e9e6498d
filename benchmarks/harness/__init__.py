"""What every scenario uses. It knows the bot only as a process, and its players know only their screens."""
