"""PostgreSQL as hosts offer it: their URLs, TLS, a pooler, and a meter on every statement."""

import asyncio
import contextlib
import logging
import os
import shutil

import pytest
from sqlalchemy import make_url

from bot.errors import Fatal
from bot.tools.sandbox.process import free_port
from tests.conftest import skip_unless
from tests.operating.serving import Listener
from tests.operating.test_workers import balance, worker
from tests.support.programs import serving
from tests.support.turns import play

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
ENCRYPTED = (
    "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'durak-bot'"
)


@pytest.fixture
def database(postgres):
    return postgres.new_database()


@pytest.fixture
def world(stopped_world):
    return stopped_world


@pytest.fixture
def authority(postgres):
    with postgres.offering_tls() as file:
        yield file


@pytest.mark.parametrize(
    ("scheme", "query", "encrypted"),
    [
        ("postgresql", "sslmode=require&channel_binding=require", True),
        ("postgres", "sslmode=require&supa=base-pooler.x&pgbouncer=true&connect_timeout=15", True),
        ("postgresql", "sslmode=verify-full&sslrootcert={ca}&target_session_attrs=read-write", True),
        ("postgresql", "sslmode=verify-full&sslrootcert=system", True),
        ("postgresql+asyncpg", "ssl=true&schema=public", True),
        ("postgres", "sslmode=disable&options=-c%20statement_timeout%3D9000", False),
    ],
)
async def test_a_hosts_url_is_taken_as_it_is(world, authority, monkeypatch, caplog, scheme, query, encrypted):
    caplog.set_level(logging.INFO, "bot")
    monkeypatch.setenv("SSL_CERT_FILE", str(authority))
    url = make_url(world.database)
    await world.start(database=f"{world.database.replace('postgresql', scheme)}?{query.format(ca=authority)}")
    await world.player()
    assert await world.db.sql(f"{ENCRYPTED} AND datname = current_database()") == [(encrypted,)]
    assert f"keeps them in postgresql://127.0.0.1:{url.port}/{url.database}." in caplog.text
    assert url.password not in caplog.text
    assert ("no effect: pgbouncer, supa" in caplog.text) == ("supa" in query)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("{url}?sslmode=verify-full&sslrootcert=system", "certificate verify failed"),
        ("{url}?sslmode=verify-full&sslrootcert=lost.pem", "sslrootcert names lost.pem"),
        ("{url}?sslmode=requre", "sslmode"),
        ("postgresql://durak:hun@ter2@127.0.0.1:1/durak", "%40"),
        ("postgresql://durak:hun@127.0.0.1/ter2@127.0.0.1:1/durak", "%40"),
        ("{url}?connect_timeout=soon", "connect_timeout"),
        ("postgresql://durak:hunter2/durak", "not of the form"),
    ],
)
@pytest.mark.usefixtures("authority")
async def test_a_url_that_cannot_work_gets_one_line_with_the_cause(world, url, cause):
    with pytest.raises(Fatal, match=r"^DURAK_DATABASE cannot be used") as stopped:
        await world.start(database=url.format(url=world.database))
    [line] = str(stopped.value).splitlines()
    assert cause in line
    assert "ter2" not in line


@contextlib.asynccontextmanager
async def pgbouncer(world, tmp_path, settings=""):
    skip_unless(PGBOUNCER, "PgBouncer is not installed")
    url, port = make_url(world.database), free_port()
    (tmp_path / "users").write_text(f'"durak" "{url.password}"\n')
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={url.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_file = {tmp_path}/users\n"
        + settings
    )
    user = ["--user=postgres"] if os.geteuid() == 0 else []  # It refuses to run as root.
    async with serving(PGBOUNCER, *user, tmp_path / "pgbouncer.ini", port=port, log=tmp_path / "pgbouncer.log"):
        yield url.set(port=port).render_as_string(hide_password=False)


async def test_a_transaction_pooler_is_named_as_the_cause(world, tmp_path, caplog):
    world.expected_errors.append("The database is unavailable")
    world.clock.speed = 40
    async with pgbouncer(world, tmp_path, "pool_mode = transaction\nserver_reset_query_always = 1\n") as pooled:
        await world.start(database=pooled)
        await world.until(lambda: "behind a transaction pooler" in caplog.text)
        await world.stop()


@pytest.mark.slow
async def test_a_game_goes_on_through_pgbouncer_with_its_default_settings(world, tmp_path):
    async with pgbouncer(world, tmp_path) as pooled:
        await world.start(database=pooled)
        players, _, _ = await world.game(pictures=True)
        await play(players, 2)
        await world.stop()
        await world.start(database=pooled)  # On the server connections that the first run left in the pool.
        await play(players, 2)
        await world.stop()
    assert len(await world.db.moves()) == 4


async def comes_to_rest(world, postgres, statements_a_second):
    """Over a minute of the world's clock. Leases change hands in real time, which can spoil one such minute."""

    async def a_quiet_minute():
        before, began = postgres.statements(), world.clock.ticks()
        await world.until(lambda: world.clock.ticks() > began + 60)
        return 0 < postgres.statements() - before <= statements_a_second * (world.clock.ticks() - began)

    await world.pass_time(150)
    await asyncio.sleep(10 / world.clock.speed)
    await world.until(a_quiet_minute)


@pytest.fixture
async def metered(world):
    await world.db.sql(f"ALTER DATABASE {make_url(world.database).database} SET log_statement = 'all'")
    world.clock.speed = 40
    return world


@pytest.mark.slow
async def test_an_idle_bot_makes_at_most_a_statement_a_second(metered, postgres):
    await metered.start()
    anna = await metered.player()
    await anna.ask("/new")
    await comes_to_rest(metered, postgres, statements_a_second=1)


@pytest.mark.slow
async def test_idle_workers_rest_too_and_wake_for_each_others_updates(metered, postgres):
    world, listeners = metered, [Listener(), Listener()]
    balance(world, listeners)
    async with worker(world, listeners[0]), worker(world, listeners[1]):
        await comes_to_rest(world, postgres, statements_a_second=2)
        balance(world, listeners[1:])
        await world.players(4)
