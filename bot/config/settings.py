"""The operator's settings, from the environment or `.env`."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field, PrivateAttr, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from yarl import URL

from bot.config import env_file
from bot.config.spelling import refuse_misspelt
from bot.errors import Fatal
from bot.i18n import LANGUAGES

NO_TOKEN = (
    "DURAK_TOKEN is not set. Send /newbot to @BotFather in Telegram and put its token in DURAK_TOKEN,"
    " or try `durak-bot demo`, which needs none."
)
_TOKEN = re.compile(r"(?:bot)?(\d+:[\w-]+)", re.ASCII | re.IGNORECASE)  # As copied from a Bot API URL, too.
_SECRET = re.compile(r"[\w-]{1,256}", re.ASCII)
_LISTEN = re.compile(r"\[?(.*?)\]?:(\d{1,5})", re.ASCII)
_LOOPBACK = re.compile(r"localhost|127\.[\d.]+|::1")
_PLAIN_URL = re.compile(r"\w+://[\w.:\[\]-]+(/[\w.~-]+)*/?", re.ASCII)
_POSTGRES = re.compile(r"^postgres(ql)?(\+\w+)?://", re.IGNORECASE)
_NO_PATH = re.compile(r"^:memory:$|\b(host|dbname)=|:[^/\\].*@|^postgres\w*:|\$\{\{", re.IGNORECASE)
"""What is left of a mistyped URL may hold a password, and must not be printed as a file's name."""
_NEW_FILE = re.compile(
    r"(?!.*\s(?:[;#]|//|--))(?:.*[/\\][\w.+()-]+|(?:.*[/\\])?[\w .+()-]+\.(?:db|sqlite)3?)", re.IGNORECASE
)
"""Anything else is more likely a host, a word such as postgres, or a name with a comment, and would start empty."""
_FILE = "durak.db"
_TELEGRAM = "api.telegram.org"
_HOSTS_OWN = {"DATABASE_URL", "PORT", "HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_FILE"}
_Lower = BeforeValidator(str.lower)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="DURAK_",
        env_ignore_empty=True,
        extra="ignore",
        allow_inf_nan=False,
    )

    token: SecretStr | None = None
    replaces_bot: int | None = None
    database: SecretStr = SecretStr(_FILE)  # A PostgreSQL URL holds a password.
    api_url: str = f"https://{_TELEGRAM}"
    language: Annotated[str, _Lower] = "en"
    turn_seconds: float = Field(default=60, gt=0)
    group_rate: float = Field(default=20, ge=1)
    private_rate: float = Field(default=60, ge=1)
    user_rate: int = Field(default=240, ge=1)
    computer_pause: float = Field(default=1, ge=0)
    throw_in_seconds: float = Field(default=8, ge=0)
    double_tap_seconds: float = Field(default=0.5, ge=0, le=1.5)
    allowed_chats: Annotated[frozenset[int] | None, NoDecode] = None
    owners: Annotated[frozenset[int], NoDecode] = frozenset()
    backups: int = Field(default=7, ge=0)
    throwaway: bool = False
    webhook_url: str | None = None
    webhook_secret: SecretStr | None = None
    replaces_webhook: bool = False
    listen: Annotated[tuple[str, int] | None, NoDecode] = None
    public_url: str | None = None
    metrics: bool | None = None
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _Lower] = "info"

    _from_host: dict[str, str] = PrivateAttr(default_factory=dict)

    @staticmethod
    def load() -> "Settings":
        env_file.export()
        given = {name.upper(): env_file.bare(value) for name, value in os.environ.items()}
        refuse_misspelt([name for name, value in given.items() if value], NAMES)
        values: dict[str, Any] = {}
        names = {}
        if given.get("DATABASE_URL") and not given.get("DURAK_DATABASE") and not Path(_FILE).exists():
            values["database"], names["database"] = given["DATABASE_URL"], "DATABASE_URL"
            if not _POSTGRES.match(given["DATABASE_URL"]):
                raise Fatal("DATABASE_URL: give a postgresql:// URL, or set DURAK_DATABASE, which comes first.")
        if given.get("PORT") and not given.get("DURAK_LISTEN"):
            values["listen"], names["listen"] = f":{given['PORT']}", "PORT"
            if not given["PORT"].isdecimal():
                raise Fatal("PORT: give a number, or set DURAK_LISTEN, which comes first.")
        try:
            settings = Settings(**values)
        except ValidationError as invalid:
            error = invalid.errors(include_input=False)[0]  # The input may be a secret.
            problem = error["msg"].removeprefix("Value error, ")
            if error["loc"]:
                problem = f"{_variable(str(error['loc'][0]), names)}: {problem[0].lower()}{problem[1:]}"
            raise Fatal(f"{problem}.") from None
        settings._from_host = names
        return settings

    def variable(self, field: str) -> str:
        """Where the operator can change it."""
        return _variable(field, self._from_host)

    @property
    def bot_id(self) -> int:
        assert self.token
        return int(self.token.get_secret_value().partition(":")[0])

    @property
    def secrets(self) -> list[str]:
        return [secret.get_secret_value() for secret in (self.token, self.webhook_secret) if secret]

    @property
    def uses_telegrams_server(self) -> bool:
        """A Bot API server of one's own takes any address for a webhook or a page."""
        return URL(self.api_url).host == _TELEGRAM

    @property
    def page_url(self) -> str | None:
        """The live table's."""
        return self.public_url and f"{self.public_url}/table/"

    @property
    def serves_metrics(self) -> bool:
        """Unless the operator has said, only where no other machine can connect, and no public address leads."""
        private = self.listen and _LOOPBACK.fullmatch(self.listen[0]) and not self.public_url
        return bool(private) if self.metrics is None else self.metrics

    @model_validator(mode="before")
    @classmethod
    def _as_people_type_it(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Docker passes quotes and spaces on as they stand. An empty value is an unset one."""
        bare = {key: env_file.bare(value) if isinstance(value, str) else value for key, value in values.items()}
        return {key: value for key, value in bare.items() if value not in ("", None)}

    @field_validator("token")
    @classmethod
    def _token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is None:
            return None
        if not (match := _TOKEN.fullmatch(token.get_secret_value())):
            raise ValueError("this is not a token; one from @BotFather looks like 123456:ABC-def")
        return SecretStr(match[1])

    @field_validator("database")
    @classmethod
    def _database(cls, database: SecretStr) -> SecretStr:
        location = _POSTGRES.sub("postgresql://", database.get_secret_value())
        scheme, is_url, _ = location.partition("://")
        if scheme != "postgresql" if is_url else _NO_PATH.search(location):
            raise ValueError("give the path of an SQLite file, or a postgresql:// URL")
        if not is_url and (location.endswith(("/", "\\")) or os.path.isdir(os.path.expanduser(location))):
            raise ValueError("this is a folder; give a file in it, such as data/durak.db")
        if not (is_url or _NEW_FILE.fullmatch(location) or os.path.exists(os.path.expanduser(location))):
            raise ValueError(
                "give a postgresql:// URL, or a file such as games.db or ./games, with no comment after its name"
            )
        return SecretStr(location)

    @field_validator("api_url", "webhook_url")
    @classmethod
    def _url(cls, url: str | None) -> str | None:
        return url and _web_address(url, "give a URL that starts with https:// or http://, with no space in it")

    @field_validator("public_url")
    @classmethod
    def _public_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        advice = "give the https:// address that leads to DURAK_LISTEN, such as https://durak.example.com"
        parts = urlsplit(url := _web_address(url, advice))
        if parts.scheme != "https" and not _LOOPBACK.fullmatch(parts.hostname or ""):
            raise ValueError(advice)
        if not _PLAIN_URL.fullmatch(url):
            raise ValueError("give only a host and, if needed, a port and a path of Latin letters, digits and - _ . ~")
        # The page's own address, which BotFather is given, means the same.
        return parts._replace(path=parts.path.rstrip("/").removesuffix("/table")).geturl()

    @field_validator("language")
    @classmethod
    def _language(cls, language: str) -> str:
        if language not in LANGUAGES:
            raise ValueError(f"choose one of {', '.join(LANGUAGES)}")
        return language

    @field_validator("allowed_chats", mode="before")
    @classmethod
    def _allowed_chats(cls, text: str | None) -> frozenset[int] | None:
        if text is None or text.lower() == "all":
            return None
        return _ids(text, "-[0-9]+", "give group ids, which are negative numbers, with commas between them")

    @field_validator("owners", mode="before")
    @classmethod
    def _owners(cls, text: str | frozenset[int]) -> frozenset[int]:
        advice = "give user ids, with commas between them; the bot tells you yours if you send it /admin"
        return _ids(text, "[0-9]+", advice) if isinstance(text, str) else text

    @field_validator("webhook_secret")
    @classmethod
    def _webhook_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not _SECRET.fullmatch(secret.get_secret_value()):
            raise ValueError("use 1 to 256 letters, digits, _ and -")
        return secret

    @field_validator("listen", mode="before")
    @classmethod
    def _listen(cls, text: str | None) -> tuple[str, int] | None:
        if text is None:
            return None
        match = _LISTEN.fullmatch(text)
        if not match or not 0 < int(match[2]) < 65536:
            raise ValueError("give HOST:PORT, such as 127.0.0.1:8080, or :PORT for every address")
        return match[1], int(match[2])

    @model_validator(mode="after")
    def _webhook_is_whole(self) -> Self:
        if self.webhook_url and not self.webhook_secret:
            raise ValueError("DURAK_WEBHOOK_URL needs DURAK_WEBHOOK_SECRET, or anyone could post updates")
        if self.webhook_url and not self.listen:
            raise ValueError("DURAK_WEBHOOK_URL needs DURAK_LISTEN, such as 127.0.0.1:8080")
        return self

    @model_validator(mode="after")
    def _live_table_is_served(self) -> Self:
        if self.public_url and not self.listen:
            raise ValueError("DURAK_PUBLIC_URL needs DURAK_LISTEN, such as 127.0.0.1:8080")
        if self.public_url and self.uses_telegrams_server:
            page = URL(self.public_url)
            if page.scheme != "https" or not re.search("[.:]", page.host or ""):
                raise ValueError("DURAK_PUBLIC_URL: Telegram opens only an https:// address with a domain name")
        return self


NAMES = {f"DURAK_{name.upper()}" for name in Settings.model_fields} | _HOSTS_OWN


def _ids(text: str, pattern: str, advice: str) -> frozenset[int]:
    ids = re.split(r"[\s,;]+", text.strip("[], "))
    if not all(re.fullmatch(pattern, id_) for id_ in ids):
        raise ValueError(advice)
    return frozenset(map(int, ids))


def _web_address(url: str, advice: str) -> str:
    """With its domain in ASCII, as Telegram and browsers send it."""
    try:
        parts = URL(url)
    except ValueError:
        raise ValueError(advice) from None
    if parts.scheme not in ("http", "https") or not parts.host or parts.port == 0 or re.search(r"\s", url):
        raise ValueError(advice)
    return urlsplit(url)._replace(netloc=urlsplit(str(parts)).netloc).geturl() if not url.isascii() else url


def _variable(field: str, from_host: dict[str, str]) -> str:
    return from_host.get(field, f"DURAK_{field.upper()}")
