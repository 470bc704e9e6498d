"""A real SOCKS5 proxy, and the sandbox behind TLS."""

import asyncio
import contextlib
import shutil
import ssl
import subprocess

import aiohttp
import certifi
import pytest
import trustme
from aiohttp.test_utils import RawTestServer

from bot.config.settings import Settings
from bot.tools.sandbox.process import free_port
from tests.conftest import skip_unless
from tests.operating.test_proxies import Proxy
from tests.support.programs import serving
from tests.support.turns import play

pytestmark = [pytest.mark.sqlite_only, pytest.mark.usefixtures("bare_environment")]


@pytest.fixture
async def socks(tmp_path):
    skip_unless(shutil.which("microsocks"), "microsocks is not installed")
    port = free_port()
    command = "microsocks", "-i", "127.0.0.1", "-p", str(port), "-u", "me", "-P", "p@ss/word"
    async with serving(*command, port=port, log=tmp_path / "socks.log"):
        yield f"127.0.0.1:{port}"


@contextlib.asynccontextmanager
async def behind_tls(world, authority):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    async with aiohttp.ClientSession() as session:
        server = RawTestServer(Proxy(world.sandbox, session).handle)
        await server.start_server(ssl=context)
        yield f"https://127.0.0.1:{server.port}"
        await world.stop()
        world.sandbox.updates.interrupt()
        await server.close()


@pytest.fixture
async def https_url(stopped_world, tmp_path):
    """Its authority's certificate is in ca.pem."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    async with behind_tls(stopped_world, authority) as url:
        yield url


async def until_logged(world, caplog, words, **settings):
    starting = asyncio.create_task(world.start(**settings))
    await world.until(lambda: words in caplog.text)
    starting.cancel()
    assert not world.sandbox.calls
    assert world.sandbox.token not in caplog.text


async def test_a_game_is_played_through_a_proxy_named_in_the_env_file(
    stopped_world, socks, https_url, tmp_path, monkeypatch
):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    (tmp_path / ".env").write_text(f"https_proxy=socks5h://me:p%40ss%2Fword@{socks}\nSSL_CERT_FILE=ca.pem")
    Settings.load()
    await stopped_world.start(api_url=https_url)
    players, _, _ = await stopped_world.game(pictures=True)
    await play(players, 2)
    assert f"connected to {https_url.removeprefix('https://')}" in (tmp_path / "socks.log").read_text()


async def test_a_wrong_password_is_named(stopped_world, socks, monkeypatch, caplog):
    monkeypatch.setenv("ALL_PROXY", f"socks5://me:wrong@{socks}")
    await until_logged(stopped_world, caplog, "SOCKS proxy: Username and password authentication failure")


async def test_a_proxy_that_is_down_is_waited_for_and_not_bypassed(stopped_world, monkeypatch, caplog):
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{free_port()}")
    await until_logged(stopped_world, caplog, "SOCKS proxy: ")


@pytest.mark.parametrize("proxied", [False, True])
async def test_an_unknown_authority_is_not_trusted(stopped_world, socks, https_url, monkeypatch, caplog, proxied):
    if proxied:
        monkeypatch.setenv("ALL_PROXY", f"socks5://me:p%40ss%2Fword@{socks}")
    await until_logged(stopped_world, caplog, "certificate verify failed", api_url=https_url)


async def test_certifis_authorities_are_trusted_on_a_system_with_none(stopped_world, https_url, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "none")
    monkeypatch.setenv("SSL_CERT_DIR", "none")
    monkeypatch.setattr(certifi, "where", lambda: "ca.pem")
    await stopped_world.start(api_url=https_url)
    await stopped_world.player()


async def test_an_authority_without_key_usage_is_trusted(stopped_world, tmp_path, monkeypatch):
    """`openssl req -x509` makes it so, and the default context of Python 3.13 refuses it."""
    make = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ca.key -out ca.pem -subj /CN=ca"
    )
    assert await (await asyncio.create_subprocess_exec(*make.split(), stderr=subprocess.DEVNULL)).wait() == 0
    authority = trustme.CA.from_pem((tmp_path / "ca.pem").read_bytes(), (tmp_path / "ca.key").read_bytes())
    strict = ssl.create_default_context(cafile="ca.pem")
    strict.verify_flags |= ssl.VERIFY_X509_STRICT
    monkeypatch.setattr(ssl, "create_default_context", lambda: strict)
    async with behind_tls(stopped_world, authority) as url:
        await stopped_world.start(api_url=url)


async def test_a_socks4_proxy_as_windows_reports_it_is_spoken_to(stopped_world, monkeypatch, caplog):
    versions = []

    async def refuse(reader, writer):
        versions.append((await reader.read(100))[0])
        writer.write(b"\x00\x5b" + bytes(6))
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as server:
        monkeypatch.setenv("ALL_PROXY", f"socks4://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        await until_logged(stopped_world, caplog, "SOCKS proxy: Request rejected")
    assert versions[0] == 4
