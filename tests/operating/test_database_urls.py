"""A database URL leads where it leads `psql`, with no less protection, or it is refused."""

import asyncio
import socket
import subprocess

import pytest
from sqlalchemy import make_url, text

from bot.storage.database import postgres as driver
from tests.support.postgres import programs

WHERE = "SELECT concat_ws(' ', current_database(), current_user, ssl) FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
ODD_PASSWORD = "a+b c/d?e#f@пароль"


def psql(url, statement=WHERE):
    done = subprocess.run([programs() / "psql", "-XAtw", "-c", statement, url], capture_output=True, text=True)
    return done.stdout.strip() if done.returncode == 0 else None


async def bot(url):
    engine = driver.engine(driver.connect_arguments(url), size=1)
    try:
        async with engine.connect() as connection:
            return await connection.scalar(text(WHERE))
    finally:
        await engine.dispose()


@pytest.fixture(scope="module")
def parts(postgres):
    """For a server that offers TLS and has two databases. Nothing listens on the `dead` port."""
    first, second = postgres.new_database(), make_url(postgres.new_database())
    assert psql(first, f"CREATE ROLE odd LOGIN PASSWORD '{ODD_PASSWORD}'; CREATE ROLE plus LOGIN PASSWORD 'a+b#c?d'")
    assert psql(first, "CREATE ROLE digits LOGIN PASSWORD '12?ab=cd'")
    with postgres.offering_tls() as authority, socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield {
            "url": first,
            "me": f"durak:{second.password}",
            "server": f"127.0.0.1:{second.port}",
            "port": second.port,
            "dead": unused.getsockname()[1],
            "other": second.database,
            "ca": authority,
        }
    psql(first, "DROP ROLE odd, plus, digits")


@pytest.mark.parametrize(
    "url",
    [
        "{url}",
        "postgres://{me}@127.0.0.1:{dead},{server}/{other}",
        "postgresql://{me}@/{other}?host=127.0.0.1,127.0.0.1&port={dead},{port}",
        "postgresql://{me}@127.0.0.1,127.0.0.1/{other}?port={port}",
        "postgresql://{me}@[::1]:{port}/{other}?host=127.0.0.1",
        "postgresql://{me}@127.0.0.1:{dead}/{other}?port={port}",
        "postgresql://{me}@{server}?dbname={other}",
        "{url}?dbname=postgres&dbname={other}",
        "{url}?user=plus&password=a+b#c?d",
        "postgresql://plus:a+b#c?d@{server}/{other}",
        "postgresql://digits:12?ab=cd@{server}/{other}",
        "postgresql://odd:a+b%20c%2Fd%3Fe%23f%40пароль@{server}/{other}",
        "postgresql://{server}/{other}?user=odd&password=a+b%20c/d?e#f@пароль",
        "{url}?sslmode=disable",
        "{url}?sslmode=disable&requiressl=1",
        "{url}?sslmode=disable&ssl=true",
        "{url}?sslmode=disable&sslmode=require&",
        "{url}?sslmode=verify-full&sslrootcert={ca}",
        "{url}?channel_binding=prefer&gssencmode=disable&keepalives=1&application_name=mine",
    ],
)
async def test_a_url_opens_what_psql_opens(parts, url):
    url = url.format(**parts)
    assert await bot(url) == psql(url)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("port={dead}", "Connect call failed"),
        ("port=five", "port"),
        ("dbname=missing", "missing"),
        ("password=wrong", "password"),
        ("sslMode=require", "sslMode .* write sslmode"),
        ("ssl-mode=REQUIRED", "ssl-mode"),
        ("dbName={other}", "write dbname"),
        ("sslaccept=strict", "sslaccept .* sslmode=verify-full"),
        ("pgbouncer=true?sslmode=require", "put & between"),
        ("application_name=mine;sslmode=require", "put & between"),
        ("sslmode=", "sslmode"),
        ("sslmode", "NAME=value"),
        ("gssencmode=require", "gssencmode"),
        ("require_auth=scram-sha-256", "require_auth"),
        ("channel_binding=required", "channel_binding"),
        ("channel_binding=require", "certificate verify failed.*channel_binding=require"),
        ("channel_binding=require&sslmode=disable", "certificate verify failed"),
    ],
)
async def test_a_url_that_psql_refuses_is_refused_with_the_cause(parts, query, cause):
    url = f"{{url}}?{query}".format(**parts)
    assert psql(url) is None
    with pytest.raises(Exception, match=cause):
        await bot(url)


@pytest.mark.parametrize("query", ["requiressl=1", "sslmode=require&requiressl=0", "channel_binding=require"])
async def test_a_url_that_asks_for_tls_never_gets_clear_text(query):
    async def decline_tls(reader, writer):
        await reader.read(8)
        writer.write(b"N")
        writer.close()

    async with await asyncio.start_server(decline_tls, "127.0.0.1", 0) as server:
        with pytest.raises(ConnectionError, match="rejected SSL"):
            await bot(f"postgresql://me:word@127.0.0.1:{server.sockets[0].getsockname()[1]}/games?{query}")


@pytest.mark.parametrize("password", ["12/hunter?ab=cd", "12/a?sslhunter=1&b=2", "a@hunter?ab=cd"])
def test_a_password_that_could_be_read_as_a_host_is_refused_and_not_quoted(password):
    with pytest.raises(ValueError, match="write @ as %40") as refused:
        driver.connect_arguments(f"postgresql://me:{password}@127.0.0.1/games")
    assert "hunter" not in str(refused.value)
