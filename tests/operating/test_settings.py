"""Settings as people write them."""

import pytest

from bot.config import settings_advice
from bot.config.settings import Settings
from bot.errors import Fatal

pytestmark = pytest.mark.usefixtures("bare_environment")

TOKEN = "123456:ABC-def_1-and-so-on-for-35-letters"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TOKEN", "my secret"),
        ("TOKEN", f"token {TOKEN}"),
        ("DATABASE", "host=127.0.0.1 password=my secret"),
        ("DATABASE", "mysql://me:my secret@127.0.0.1/durak"),
        ("DATABASE", ":memory:"),
        ("DATABASE", "postgres:/me:my secret@127.0.0.1/durak"),
        ("DATABASE", "me:my secret@127.0.0.1/durak"),
        ("DATABASE", "${{Postgres.DATABASE_URL}}"),
        ("DATABASE", "postgres"),
        ("DATABASE", "db.example.org"),
        ("DATABASE", "127.0.0.1:5432"),
        ("DATABASE", "sqlite:games.db"),
        ("DATABASE", "games.db ; mine"),
        ("DATABASE", "./games.db mine"),
        ("DATABASE", "data/"),
        ("DATABASE", "./.."),
        ("DATABASE", "/data/games.db # mine, not/yours"),
        ("DATABASE", "/data/games.db#mine"),
        ("DATABASE", "games.db DURAK_LANGUAGE=ru"),
        ("DATABASE", '"games.db'),
        ("API_URL", "http://127.0.0.1:8081/ ; mine"),
        ("API_URL", "127.0.0.1:8081"),
        ("API_URL", "http://127.0.0.1:port"),
        ("LANGUAGE", "klingon"),
        ("TURN_SECONDS", "0"),
        ("TURN_SECONDS", "1,5"),
        ("TURN_SECONDS", "nan"),
        ("TURN_SECONDS", "inf"),
        ("GROUP_RATE", "0"),
        ("PRIVATE_RATE", "-1"),
        ("USER_RATE", "lots"),
        ("COMPUTER_PAUSE", "-1"),
        ("ALLOWED_CHATS", "@friends"),
        ("ALLOWED_CHATS", "1001234"),
        ("WEBHOOK_URL", "127.0.0.1/hook"),
        ("WEBHOOK_URL", "https://127.0.0.1/hook"),
        ("WEBHOOK_SECRET", "my secret"),
        ("LISTEN", "8080"),
        ("LISTEN", "127.0.0.1:80800"),
        ("PUBLIC_URL", "durak.example.org"),
        ("PUBLIC_URL", "http://durak.example.org"),
        ("PUBLIC_URL", "https://me:my secret@durak.example.org"),
        ("PUBLIC_URL", "https://durak.example.org/?table"),
        ("PUBLIC_URL", "https://durak.example.org"),  # Without DURAK_LISTEN.
        ("LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_value_is_named_in_one_line_that_quotes_no_secret(monkeypatch, name, value):
    monkeypatch.setenv(f"DURAK_{name}", value)
    with pytest.raises(Fatal) as stopped:
        Settings.load()
    [line] = str(stopped.value).splitlines()
    assert line.startswith(f"DURAK_{name}")
    assert "my secret" not in line
    assert TOKEN not in line


@pytest.mark.parametrize(("missing", "given"), [("WEBHOOK_SECRET", "LISTEN"), ("LISTEN", "WEBHOOK_SECRET")])
def test_a_webhook_needs_a_secret_and_a_listener(monkeypatch, missing, given):
    monkeypatch.setenv("DURAK_WEBHOOK_URL", "https://127.0.0.1/hook")
    monkeypatch.setenv(f"DURAK_{given}", {"LISTEN": "127.0.0.1:8080", "WEBHOOK_SECRET": "s"}[given])
    with pytest.raises(Fatal, match=f"needs DURAK_{missing}"):
        Settings.load()


@pytest.mark.parametrize(
    "text",
    [
        f"DURAK_TOKEN={TOKEN}\nDURAK_LANGUAGE=ru\n",
        f"\ufeffDURAK_TOKEN={TOKEN}\r\nDURAK_LANGUAGE=ru",
        f"# Мой бот\n\nexport DURAK_TOKEN='{TOKEN}'\nDURAK_LANGUAGE=\"RU\"  # for now\n",
        f"  durak_token = {TOKEN}  \ndurak_language = ru\nDURAK_LISTEN=\nEDITOR=vi\n",
        f"DURAK_TOKEN=bot{TOKEN}\nDURAK_LANGUAGE=«ru»\nDURAK_TOKEN=\n",
    ],
    ids=["plain", "notepad", "shell", "loose", "pasted"],
)
def test_an_env_file_is_read_as_people_save_it(tmp_path, text):
    (tmp_path / ".env").write_bytes(text.encode())
    settings = Settings.load()
    assert (settings.token.get_secret_value(), settings.language, settings.listen) == (TOKEN, "ru", None)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1251"])
def test_an_env_file_in_another_encoding_is_refused_with_the_remedy(tmp_path, encoding):
    (tmp_path / ".env").write_text(f"# Мой бот\nDURAK_TOKEN={TOKEN}", encoding)
    with pytest.raises(Fatal, match="Save it as UTF-8"):
        Settings.load()


def test_the_environment_overrides_the_file_unless_it_is_empty(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("DURAK_LANGUAGE=ru\nDURAK_USER_RATE=5")
    monkeypatch.setenv("DURAK_LANGUAGE", "")
    monkeypatch.setenv("DURAK_USER_RATE", '"7"')
    settings = Settings.load()
    assert (settings.language, settings.user_rate) == ("ru", 7)


@pytest.mark.parametrize("text", ["-1001,-1002", "-1001 -1002", "[-1001, -1002]", "-1001; -1002,"])
def test_allowed_chats_may_be_listed_in_any_usual_way(monkeypatch, text):
    monkeypatch.setenv("DURAK_ALLOWED_CHATS", text)
    assert Settings.load().allowed_chats == {-1001, -1002}


@pytest.mark.parametrize("quote", ["", "'", '"'])
@pytest.mark.parametrize("path", [r"C:\bots\new table\durak.db", r"\\server\all\durak.db"])
def test_a_backslash_is_never_an_escape(tmp_path, quote, path):
    (tmp_path / ".env").write_text(f"DURAK_DATABASE={quote}{path}{quote}\n")
    assert Settings.load().database.get_secret_value() == path


@pytest.mark.parametrize("line", [TOKEN, f"DURAK_TOKEN: {TOKEN}", f"set DURAK_TOKEN={TOKEN}", f'DURAK_TOKEN="{TOKEN}'])
def test_a_line_that_cannot_be_read_is_named_by_its_number(tmp_path, line):
    (tmp_path / ".env").write_text(f"# My bot\n\n{line}\n")
    with pytest.raises(Fatal, match=r"^Line 3 of \.env") as stopped:
        Settings.load()
    assert TOKEN not in str(stopped.value)


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        (".env.txt", f"DURAK_TOKEN={TOKEN}", "is in .env.txt"),
        (".env.example", f"DURAK_TOKEN={TOKEN}", "is in .env.example"),
        (".env", f"#DURAK_TOKEN={TOKEN}", "Remove the #"),
        (".env", f"BOT_TOKEN={TOKEN}", "BOT_TOKEN holds a token"),
        ("notes", "", "There is no .env in"),
    ],
)
def test_a_token_in_the_wrong_place_is_found(tmp_path, file, text, cause):
    (tmp_path / file).write_text(text)
    assert Settings.load().token is None
    [line] = settings_advice.why_no_token().splitlines()
    assert cause in line
    assert TOKEN not in line


@pytest.mark.parametrize("in_the_file", [True, False])
@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("DURAK_TURN_SECOND", "DURAK_TURN_SECONDS"),
        ("durak_owner", "DURAK_OWNERS"),
        ("DURAK_BACKUP", "DURAK_BACKUPS"),
        ("DURAK_LOGLEVEL", "DURAK_LOG_LEVEL"),
        ("DURAK_TOKN", "DURAK_TOKEN"),
        ("DURAK_TOKNE", "DURAK_TOKEN"),
        ("DURAK_BOT_TOKEN", "DURAK_TOKEN"),
        ("DURAK_WEBHOOK", "DURAK_WEBHOOK_URL"),
        ("DURAC_LANGUAGE", "DURAK_LANGUAGE"),
        ("DRUAK_OWNERS", "DURAK_OWNERS"),
        ("DURAKLANGUAGE", "DURAK_LANGUAGE"),
    ],
)
def test_a_misspelt_setting_stops_the_start_and_is_told_what_was_meant(tmp_path, monkeypatch, name, meant, in_the_file):
    if in_the_file:
        (tmp_path / ".env").write_text(f"{name}=secret")
    else:
        monkeypatch.setenv(name, "secret")
    with pytest.raises(Fatal) as stopped:
        Settings.load()
    assert str(stopped.value) == f"{name.upper()} is not a setting. Rename it to {meant}, or remove it."


def test_a_misspelt_setting_stops_the_start_beside_the_right_one_too(monkeypatch):
    monkeypatch.setenv("DURAK_ALLOWED_CHATS", "-1001")
    monkeypatch.setenv("DURAK_ALLOWED_CHAT", "-1002")
    with pytest.raises(Fatal, match=r"^DURAK_ALLOWED_CHAT is not a setting"):
        Settings.load()


@pytest.mark.parametrize("service", ["DURAK", "DURAK_BOT", "DURAK_DATABASE", "DURAK_METRICS", "DURAK_WEBHOOK"])
def test_the_names_that_a_platform_sets_for_a_service_stop_nothing_and_are_not_logged(monkeypatch, service):
    port = ["PORT", "PORT_8080_TCP", "PORT_8080_TCP_ADDR", "PORT_8080_TCP_PORT", "PORT_8080_TCP_PROTO", "PORT_53_UDP"]
    for ending in ["SERVICE_HOST", "SERVICE_PORT", "SERVICE_PORT_HTTP", "SERVICE_PORT_METRICS", *port]:
        monkeypatch.setenv(f"{service}_{ending}", "tcp://127.0.0.1:8080")
    assert Settings.load().listen is None
    assert settings_advice.without_effect() == []


def test_another_unknown_name_is_logged_with_what_may_have_been_meant(tmp_path, monkeypatch):
    monkeypatch.setenv("MY_LANGUAGE", "ru")
    monkeypatch.setenv("DURAK_TURN_SECOND", "")  # An empty value loses nothing.
    (tmp_path / ".env").write_text(
        "durak_colour=red\nLANGUAGE=ru\nHTPS_PROXY=x\nDOMAIN=x\nNO_PROXY=x\nDURAK_USER_RATE=5"
    )
    Settings.load()
    assert [(line.split()[0], line.split()[-1]) for line in settings_advice.without_effect()] == [
        ("DURAK_COLOUR", ".env.example."),
        ("DURAK_TURN_SECOND", "DURAK_TURN_SECONDS?"),
        ("HTPS_PROXY", "HTTPS_PROXY?"),
        ("LANGUAGE", "DURAK_LANGUAGE?"),
    ]


def test_a_hosts_database_is_used_unless_there_is_another(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://127.0.0.1/games")
    settings = Settings.load()
    assert settings.database.get_secret_value() == "postgresql://127.0.0.1/games"
    assert settings.variable("database") == "DATABASE_URL"
    monkeypatch.setenv("DURAK_DATABASE", "mine.db")
    assert Settings.load().database.get_secret_value() == "mine.db"
    monkeypatch.delenv("DURAK_DATABASE")
    (tmp_path / "durak.db").touch()
    assert Settings.load().database.get_secret_value() == "durak.db"


@pytest.mark.parametrize(("name", "value"), [("DATABASE_URL", "mysql://127.0.0.1/a"), ("PORT", "web"), ("PORT", "0")])
def test_a_hosts_bad_value_goes_by_its_own_name(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(Fatal, match=f"^{name}: "):
        Settings.load()


@pytest.mark.parametrize(
    ("text", "listen", "metrics"),
    [
        ("PORT=5000", ("", 5000), False),
        ("PORT=5000\nDURAK_LISTEN=:8080", ("", 8080), False),
        ("DURAK_LISTEN=0.0.0.0:8080", ("0.0.0.0", 8080), False),
        ("DURAK_LISTEN=:8080\nDURAK_METRICS=on", ("", 8080), True),
        ("DURAK_LISTEN=[::1]:8080", ("::1", 8080), True),
        ("DURAK_LISTEN=127.0.0.1:8080\nDURAK_METRICS=off", ("127.0.0.1", 8080), False),
    ],
)
def test_metrics_are_public_only_on_request(tmp_path, text, listen, metrics):
    (tmp_path / ".env").write_text(text)
    settings = Settings.load()
    assert (settings.listen, settings.serves_metrics) == (listen, metrics)


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("DURAK_ALLOWED_CHATS=-1001\ndurak_allowed_chats=-1002", "DURAK_ALLOWED_CHATS, in line 2 .* second time"),
        ("HTTPS_PROXY=127.0.0.1:1\nHTTPS_PROXY=127.0.0.1:2", "HTTPS_PROXY, in line 2"),
        ("DURAK_DATABASE=postgresql://me:hun${ter2}@127.0.0.1/games", "DURAK_DATABASE, in line 1 .* single quotes"),
        ('NOTE="mine\nDURAK_ALLOWED_CHATS=-1001\nSIZE=5"', "Line 1 .* quote is left open"),
        ("DURАK_OWNERS=1", "character 4 is not a Latin letter. Type DURAK_OWNERS"),
        ("DURAK_ТОКЕN=1:a", "character 7 .* DURAK_TOKEN"),
        ("\u200bDURAK_LANGUAGE=ru", "character 1 .* DURAK_LANGUAGE"),
        ("DURAK_ALLOWED_CHAT=-1001", "Rename it to DURAK_ALLOWED_CHATS"),
        ("DURAK_DATABASE_URL=postgresql://127.0.0.1/games", "Rename it to DURAK_DATABASE,"),
        ("PORT=80\nDURAK_PUBLIC_URL=http://localhost:8080", "DURAK_PUBLIC_URL: Telegram opens only"),
        ("PORT=80\nDURAK_PUBLIC_URL=https://durak", "DURAK_PUBLIC_URL: Telegram opens only"),
        ("PORT=80\nDURAK_PUBLIC_URL=https://durak.invalid/игра", "DURAK_PUBLIC_URL: .* Latin letters"),
    ],
)
def test_what_could_be_misread_is_refused_by_name(tmp_path, text, refusal):
    (tmp_path / ".env").write_text(text)
    with pytest.raises(Fatal, match=refusal) as stopped:
        Settings.load()
    assert "ter2" not in str(stopped.value)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("DURAK_DATABASE='postgresql://me:a${x}b@127.0.0.1/games'", "postgresql://me:a${x}b@127.0.0.1/games"),
        ("word=ab\nDURAK_DATABASE=postgresql://me:${word}@127.0.0.1/games", "postgresql://me:ab@127.0.0.1/games"),
        ("DURAK_DATABASE=postgresql://127.0.0.1/games?password=ab'", "postgresql://127.0.0.1/games?password=ab'"),
        ("DURAK_DATABASE=${UNSET_FOLDER:-/data}/games", "/data/games"),
        ("DURAK_DATABASE=мои игры.db # mine\nDURAK_DATABASE=мои игры.db", "мои игры.db"),
        ("EDITOR=vi\nEDITOR=${UNSET_EDITOR}\nDURAK_DATABASE_PORT=5432", "durak.db"),
        ('KEY="one\nline=2"\nDURAK_DATABASE=./my games.db', "./my games.db"),
        ("DURAK_DATABASE=in use", "in use"),
    ],
)
def test_a_database_is_taken_as_meant(tmp_path, text, meant):
    (tmp_path / "in use").touch()
    (tmp_path / ".env").write_text(text)
    assert Settings.load().database.get_secret_value() == meant


def test_a_cyrillic_domain_is_given_to_telegram_in_ascii(tmp_path):
    (tmp_path / ".env").write_text(
        "PORT=80\nDURAK_PUBLIC_URL=https://Пример.испытание\n"
        "DURAK_WEBHOOK_URL=https://пример.испытание:8443/hook\nDURAK_WEBHOOK_SECRET=s"
    )
    settings = Settings.load()
    assert settings.page_url == "https://xn--e1afmkfd.xn--80akhbyknj4f/table/"
    assert settings.webhook_url == "https://xn--e1afmkfd.xn--80akhbyknj4f:8443/hook"
