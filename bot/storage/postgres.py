"""Connecting to PostgreSQL by a URL as hosts hand it out, directly or through a session pooler."""

import logging
import re
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot import certificates
from bot.errors import Fatal

log = logging.getLogger(__name__)

_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl", "passfile")
# asyncpg reads these as libpq does. Any other it would send to the server, which would refuse the connection.
_UNDERSTOOD = {
    *("host", "port", "dbname", "database", "user", "password", "service", "options", "target_session_attrs"),
    *("sslmode", "sslpassword", "sslnegotiation", "ssl_min_protocol_version", "ssl_max_protocol_version"),
    *("krbsrvname", "gsslib", *_FILES),
}
_SSL_FLAGS = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
# A frozen worker's transaction is ended by the server, which frees the tables it had locked. `leases` ends those that
# this misses. It is a statement, since PgBouncer refuses it as a start-up parameter.
_END_IDLE_TRANSACTIONS = "SET idle_in_transaction_session_timeout = '4s'"


def name_of(location: str) -> str:
    """For the log: with no password, which may also be among the parameters."""
    url = _parse(location)
    return URL.create("postgresql", host=url.host, port=url.port, database=url.database).render_as_string()


def connect_arguments(location: str) -> dict[str, Any]:
    """For `asyncpg.connect`. Raises `ValueError`, which never quotes the URL."""
    url = _parse(location)
    query = {name: ",".join(values) for name, values in url.normalized_query.items()}
    if not re.fullmatch(r"\d+(\.\d+)?", timeout := query.pop("connect_timeout", "0")):
        raise ValueError("its connect_timeout is not a number of seconds")
    arguments: dict[str, Any] = {
        "timeout": float(timeout) or 5,
        "command_timeout": 30,
        "server_settings": {"application_name": "durak-bot"},
    }
    if flag := query.pop("ssl", None):
        query.setdefault("sslmode", _SSL_FLAGS.get(flag.lower(), flag))
    if query.get("channel_binding") == "require":  # asyncpg cannot bind, but can insist on the TLS that this implies.
        query.setdefault("sslmode", "require")
    if query.get("sslrootcert") == "system":
        if "sslcert" in query:
            raise ValueError("with sslcert, give sslrootcert as a file")
        del query["sslrootcert"]
        arguments["ssl"] = certificates.trusted()
    for name in query.keys() & _FILES:
        query[name] = str(Path(query[name]).expanduser())
        if not Path(query[name]).is_file():
            raise ValueError(f"its {name} names {query[name]}, and there is no such file")
    if ignored := sorted(query.keys() - _UNDERSTOOD):
        log.warning("These parameters of the database's URL have no effect: %s.", ", ".join(ignored))
    kept = {name: value for name, value in query.items() if name in _UNDERSTOOD}
    return arguments | {"dsn": url.set(drivername="postgresql", query=kept).render_as_string(hide_password=False)}


def engine(arguments: dict[str, Any], size: int, **options: Any) -> AsyncEngine:
    try:
        made = create_async_engine(
            "postgresql+asyncpg://",
            connect_args=arguments,
            pool_size=size,
            max_overflow=0,
            hide_parameters=True,
            **options,
        )
    except ModuleNotFoundError:
        raise Fatal(
            "PostgreSQL needs the postgres extra: add `--extra postgres` to `uv run`, or install `.[postgres]`."
        ) from None

    @event.listens_for(made.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.run_async(lambda driver: driver.execute(_END_IDLE_TRANSACTIONS))

    return made


def _parse(location: str) -> URL:
    try:
        url = make_url(location)
    except ValueError:
        raise ValueError("it is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE") from None
    from_the_password = re.sub(r"[?&](user|password)=[^&]*", "", location).split(":", 2)[-1]
    if from_the_password.count("@") > 1:  # Or a piece of the password would pass for the host.
        raise ValueError("write an @ in its password as %40")
    return url
