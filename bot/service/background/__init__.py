"""What runs by itself, beside the commands."""
