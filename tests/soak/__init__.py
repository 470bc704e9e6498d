"""Many games through the real process while everything goes wrong, and then an audit of its promises."""
