"""A bot's own listener, as its operator and Telegram reach it."""

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from bot.tools.sandbox.process import free_port

SECRET = "a-webhook-secret"
SIGNED = {"X-Telegram-Bot-Api-Secret-Token": SECRET}


class Listener:
    def __init__(self):
        self.listen = f"127.0.0.1:{free_port()}"
        self.hook = f"http://{self.listen}/hook"

    def webhook(self, url=None):
        """The settings of a bot that takes its updates here."""
        return {"listen": self.listen, "webhook_url": url or self.hook, "webhook_secret": SECRET}

    async def post(self, headers=SIGNED, **body):
        async with aiohttp.request("POST", self.hook, headers=headers, **body) as response:
            return response.status

    async def failing_parts(self):
        async with aiohttp.request("GET", f"http://{self.listen}/healthz") as response:
            failing = {part for part, healthy in (await response.json()).items() if not healthy}
            assert response.status == (503 if failing else 200)
            return failing

    async def database_fails(self):
        return "database" in await self.failing_parts()

    async def metrics_page(self):
        async with aiohttp.request("GET", f"http://{self.listen}/metrics") as response:
            return await response.text()

    async def metrics(self):
        families = text_string_to_metric_families(await self.metrics_page())
        samples = (sample for family in families for sample in family.samples)
        return {" ".join([sample.name, *sample.labels.values()]): sample.value for sample in samples}


def help_request(player):
    """An update as Telegram would post it."""
    message = {
        "message_id": 1000,
        "date": 1,
        "chat": player.user.chat.to_json(),
        "from": player.user.to_json(),
    }
    command = {"text": "/help", "entities": [{"type": "bot_command", "offset": 0, "length": 5}]}
    return {"update_id": 7, "message": message | command}
