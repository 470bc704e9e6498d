"""Updates on their way in: polling or the webhook, rate limits, order, and handling each exactly once."""

UPDATE_KINDS = ["message", "callback_query", "inline_query", "my_chat_member"]
