"""The Telegram chat front end: `inbound` to `handlers`, and after the commit `outbound` from `screens`."""
