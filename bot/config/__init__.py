"""What the operator sets: settings, `.env`, proxies and certificates."""
