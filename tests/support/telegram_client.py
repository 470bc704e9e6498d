"""Telegram's app for Android, as the live table's page meets it: the launch address, and events both ways."""

import json
from typing import Any
from urllib.parse import urlencode

from playwright.async_api import Page

THEMES = {
    "light": {"bg_color": "#ffffff", "text_color": "#17212b", "hint_color": "#5f6b77", "button_color": "#1f6fad"},
    "dark": {"bg_color": "#1b2633", "text_color": "#f1f5f9", "hint_color": "#93a3b4", "button_color": "#2f7fc4"},
}
_PROXY = f"""window.posted = [];
window.TelegramWebviewProxy = {{
    postEvent(type, data) {{
        posted.push([type, JSON.parse(data)]);
        const {{ light, dark }} = {json.dumps(THEMES)};
        const theme_params = matchMedia("(prefers-color-scheme: dark)").matches ? dark : light;
        if (type === "web_app_request_theme") Telegram.WebView.receiveEvent("theme_changed", {{ theme_params }});
    }},
}};"""


class TelegramClient:
    """Its theme is the browser's colour scheme."""

    def __init__(self, page: Page) -> None:
        self._page = page

    async def install(self) -> None:
        await self._page.add_init_script(_PROXY)

    async def send(self, event: str, by: str = "Telegram.WebView", **data: object) -> None:
        """The apps for iOS and the desktop send `by` "TelegramGameProxy"."""
        await self._page.evaluate(f"([event, data]) => {by}.receiveEvent(event, data)", [event, data])

    async def posted(self, event: str) -> list[dict[str, Any]]:
        """The data of each such event that the page has sent since it was loaded."""
        return [data for name, data in await self._page.evaluate("posted") if name == event]

    async def haptics(self) -> list[str]:
        felt = await self.posted("web_app_trigger_haptic_feedback")
        return [data.get("impact_style") or data.get("notification_type") or "selection" for data in felt]


def launched(url: str, init_data: str) -> str:
    return f"{url}#{urlencode({'tgWebAppData': init_data, 'tgWebAppVersion': '9.1', 'tgWebAppPlatform': 'android'})}"
