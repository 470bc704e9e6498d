"""From the parameters of a send or an edit to the content of a message, within Telegram's limits."""

import io
from collections import OrderedDict
from dataclasses import replace

from PIL import Image

from bot.tools.sandbox.errors import Json, bad_request
from bot.tools.sandbox.keyboards import parse_keyboard
from bot.tools.sandbox.markup import parse_html, utf16_length
from bot.tools.sandbox.messages import File, MessageBody
from bot.tools.sandbox.people import PrivateChat
from bot.tools.sandbox.state import TelegramState

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_PHOTO_BYTES = 10 * 2**20
MAX_PHOTO_SIDES = 10_000
MAX_PHOTO_RATIO = 20
MAX_FILES = 256


class BodyParser:
    def __init__(self, telegram: TelegramState) -> None:
        self._telegram = telegram
        self._files: OrderedDict[str, File] = OrderedDict()

    def text(self, params: Json) -> MessageBody:
        content = self._formatted(params["text"], params)
        if not content.text:
            raise bad_request("message text is empty")
        if utf16_length(content.text) > MAX_TEXT:
            raise bad_request("message is too long")
        return content

    def caption(self, params: Json) -> MessageBody:
        content = self._formatted(params.get("caption", ""), params)
        if utf16_length(content.text) > MAX_CAPTION:
            raise bad_request("message caption is too long")
        return content

    def photo(self, source: object, params: Json) -> MessageBody:
        file = self._file(source)
        if len(file.data) > MAX_PHOTO_BYTES:
            raise bad_request(f"file of size {len(file.data)} bytes is too big for a photo")
        try:
            with Image.open(io.BytesIO(file.data)) as image:
                size = image.size
        except OSError:
            raise bad_request("IMAGE_PROCESS_FAILED") from None
        if sum(size) > MAX_PHOTO_SIDES or max(size) > MAX_PHOTO_RATIO * min(size):
            raise bad_request("PHOTO_INVALID_DIMENSIONS")
        return replace(self.caption(params), photo=file, photo_size=size)

    def document(self, source: object, params: Json) -> MessageBody:
        return replace(self.caption(params), document=self._file(source))

    def _file(self, source: object) -> File:
        file = self._files.get(source) if isinstance(source, str) else source
        if not isinstance(file, File):
            raise bad_request("wrong file identifier/HTTP URL specified")
        if not file.data:
            raise bad_request("file must be non-empty")
        self._files[file.id] = file
        self._files.move_to_end(file.id)
        if len(self._files) > MAX_FILES:
            self._files.popitem(last=False)
        return file

    def _formatted(self, source: str, params: Json) -> MessageBody:
        keyboard = parse_keyboard(params.get("reply_markup"))
        if not params.get("parse_mode"):
            return replace(MessageBody.plain(source.strip()), keyboard=keyboard)
        if params["parse_mode"].lower() != "html":
            raise bad_request("unsupported parse_mode")
        text, entities = parse_html(source)
        return MessageBody(text, source, tuple(filter(None, map(self._resolve_mention, entities))), keyboard)

    def _resolve_mention(self, entity: Json) -> Json | None:
        """A link to a user becomes a mention, or plain text if there is no such user."""
        before, link, user_id = entity.get("url", "").partition("tg://user?id=")
        if before or not link:
            return entity
        chat = self._telegram.chats.get(int(user_id)) if user_id.isdecimal() else None
        if not isinstance(chat, PrivateChat):
            return None
        span = {"offset": entity["offset"], "length": entity["length"]}
        return {"type": "text_mention", "user": chat.user.to_json(), **span}
