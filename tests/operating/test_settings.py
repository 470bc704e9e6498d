"""Settings as people write them."""

import pytest

from bot.errors import Fatal
from bot.settings import Settings

pytestmark = pytest.mark.usefixtures("bare_environment")

TOKEN = "123456:ABC-def_1"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TOKEN", "my secret"),
        ("TOKEN", f"bot{TOKEN}"),
        ("DATABASE", "mysql://me:my secret@127.0.0.1/durak"),
        ("DATABASE", ":memory:"),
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
    ],
    ids=["plain", "notepad", "shell", "loose"],
)
def test_an_env_file_is_read_as_people_save_it(tmp_path, text):
    (tmp_path / ".env").write_bytes(text.encode())
    settings = Settings.load()
    assert (settings.token.get_secret_value(), settings.language, settings.listen) == (TOKEN, "ru", None)


def test_an_env_file_in_another_encoding_is_refused_with_the_remedy(tmp_path):
    (tmp_path / ".env").write_text(f"DURAK_TOKEN={TOKEN}", "utf-16")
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
