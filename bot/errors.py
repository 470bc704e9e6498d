class Fatal(Exception):
    """The bot cannot start or go on. The text is one line that tells the operator what to change."""
