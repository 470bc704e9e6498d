"""The methods that answer an inline query, and switch inline mode on."""

from bot.tools.sandbox.api.body_parser import BodyParser
from bot.tools.sandbox.api.message_methods import refuse_mini_apps
from bot.tools.sandbox.api.params import Signature
from bot.tools.sandbox.errors import ApiError, Json, bad_request
from bot.tools.sandbox.inline import InlineAnswer, InlineResult
from bot.tools.sandbox.keyboards import START_PAYLOAD
from bot.tools.sandbox.state import TelegramState

MAX_RESULTS = 50
MAX_RESULT_ID_BYTES = 64
CACHE_SECONDS = 300

_ARTICLE = Signature("type! id! title! input_message_content! reply_markup description")
_TEXT = Signature("message_text! parse_mode link_preview_options")
_BUTTON = Signature("text! start_parameter!")


class InlineMethods:
    def __init__(self, telegram: TelegramState) -> None:
        self._telegram = telegram
        self._parser = BodyParser(telegram)

    def answer(self, params: Json) -> bool:
        telegram = self._telegram
        query = telegram.inline_queries.get(params["inline_query_id"])
        if query is None or query.answer or telegram.now() - query.at > telegram.answer_window:
            raise bad_request("query is too old and response timeout expired or query ID is invalid")
        articles = [_ARTICLE.check(result) for result in params["results"]]
        if len(articles) > MAX_RESULTS:
            raise bad_request("RESULTS_TOO_MUCH")
        if len({article["id"] for article in articles}) < len(articles):
            raise bad_request("RESULT_ID_DUPLICATE")
        button = _BUTTON.check(params["button"]) if "button" in params else None
        if button and not START_PAYLOAD.fullmatch(button["start_parameter"]):
            raise bad_request("unallowed characters in start_parameter are used")
        answer = InlineAnswer(tuple(map(self._result, articles)), button["text"] if button else None)
        seconds, personal = params.get("cache_time", CACHE_SECONDS), params.get("is_personal", False)
        telegram.inline_answers.keep(query, answer, seconds, personal=personal)
        query.resolve(answer)
        return True

    def set_settings(self, params: Json) -> bool:
        if self._telegram.version < (10, 5):
            raise ApiError(404, "Not Found: method not found")
        self._telegram.botfather |= {key: params[key] for key in params.keys() & {"supports_inline_queries"}}
        self._telegram.inline_placeholder = params.get("inline_query_placeholder", self._telegram.inline_placeholder)
        return True

    def _result(self, article: Json) -> InlineResult:
        if article["type"] != "article":
            raise bad_request(f'can\'t parse inline query result: type "{article["type"]}" is unsupported')
        if len(article["id"].encode()) > MAX_RESULT_ID_BYTES:
            raise bad_request("RESULT_ID_INVALID")
        text = _TEXT.check(article["input_message_content"])
        content = self._parser.text(text | {"text": text["message_text"], "reply_markup": article.get("reply_markup")})
        refuse_mini_apps(content)
        return InlineResult(article["title"], article.get("description", ""), content)
