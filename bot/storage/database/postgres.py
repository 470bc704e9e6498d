"""Connecting to PostgreSQL by a URL as hosts hand it out, directly or through a session pooler.

A URL leads where it leads `psql`, with no less protection, or it is refused.
"""

import difflib
import logging
import os
import re
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlencode

from sqlalchemy import Dialect, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.config import certificates
from bot.errors import Fatal

log = logging.getLogger(__name__)

_SERVER = r"(?:\[[^\]]+\]|[^:@/?,\[]*)(?::[0-9]*)?"
_URL = re.compile(
    rf"postgres(?:ql)?://(?:(?P<user>[^:/?]*)(?::(?P<password>[^@/]*|[^@?]*))?@|(?![^/]*@))"
    rf"(?P<servers>{_SERVER}(?:,{_SERVER})*)(?:/(?P<dbname>[^?@]*))?(?:\?(?P<query>.*))?"
)
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl", "passfile")
_TLS_DETAILS = ("sslcert", "sslcrl", "ssl_min_protocol_version", "ssl_max_protocol_version")
# asyncpg reads these as libpq does. Any other it would send to the server, which would refuse the connection.
_UNDERSTOOD = {
    *("host", "port", "dbname", "user", "password", "service", "options", "target_session_attrs"),
    *("sslmode", "sslpassword", "sslnegotiation", "krbsrvname", "gsslib", *_TLS_DETAILS, *_FILES),
}
_PROTECTS = re.compile(r"ssl|tls|cert|crypt|secur|auth|require|gss|bind|hostaddr", re.IGNORECASE)
"""A parameter with such a name is never just ignored, unless it asks for nothing."""
_ASKS_NOTHING = re.compile(r"(gssencmode|channel_binding)=(disable|prefer)|sslcompression=.|sslsni=1|sslcertmode=allow")
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_SSL_FLAGS = {"true": "require", "1": "require", "false": "disable", "0": "prefer"}
# A frozen worker's transaction is ended by the server, which frees the tables it had locked. `leases` ends those that
# this misses. It is a statement, since PgBouncer refuses it as a start-up parameter.
_END_IDLE_TRANSACTIONS = "SET idle_in_transaction_session_timeout = '4s'"


def name_of(location: str) -> str:
    """For the log: with no password."""
    keywords = _keywords(location)
    port = f":{keywords['port']}" if "port" in keywords else ""
    return f"postgresql://{keywords.get('host', '')}{port}/{keywords.get('dbname', '')}"


def connect_arguments(location: str) -> dict[str, Any]:
    """For `asyncpg.connect`. Raises `ValueError`, which never quotes the URL."""
    keywords = _keywords(location)
    if not re.fullmatch(r"\d+(\.\d+)?", timeout := keywords.pop("connect_timeout", "0")):
        raise ValueError("its connect_timeout is not a number of seconds")
    arguments: dict[str, Any] = {
        "timeout": float(timeout) or 5,
        "command_timeout": 30,
        "server_settings": {"application_name": "durak-bot"},
    }
    if hosts := keywords.pop("host", None):
        arguments["host"] = hosts.split(",")
    if ports := keywords.pop("port", None):
        if not re.fullmatch(r"[0-9,]+", ports):
            raise ValueError("its port is not a number")
        arguments["port"] = [int(port or 5432) for port in ports.split(",")]
    if keywords.pop("channel_binding", os.environ.get("PGCHANNELBINDING")) == "require":
        # Binding keeps out a man in the middle. asyncpg cannot bind, and a checked certificate keeps him out too.
        keywords["sslmode"] = "verify-full"
        keywords.setdefault("sslrootcert", os.environ.get("PGSSLROOTCERT") or "system")
    if keywords.get("sslrootcert") == "system":
        if details := keywords.keys() & _TLS_DETAILS:  # asyncpg would not add them to a context of ours.
            raise ValueError(f"with {min(details)}, give sslrootcert as a file")
        del keywords["sslrootcert"]
        arguments["ssl"] = certificates.trusted()
    for name in keywords.keys() & _FILES:
        keywords[name] = str(Path(keywords[name]).expanduser())
        if not Path(keywords[name]).is_file():
            raise ValueError(f"its {name} names {keywords[name]}, and there is no such file")
    if ignored := sorted(keywords.keys() - _UNDERSTOOD):
        log.warning("These parameters of the database's URL have no effect: %s.", ", ".join(ignored))
    kept = {name: value for name, value in keywords.items() if name in _UNDERSTOOD}
    return arguments | {"dsn": f"postgresql://?{urlencode(kept)}"}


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

    @event.listens_for(made.sync_engine, "do_connect")
    def connect(dialect: Dialect, _record: object, positional: Any, named: Any) -> Any:
        try:
            return dialect.connect(*positional, **named)
        except ssl.SSLCertVerificationError as error:
            raise ConnectionError(
                f"certificate verify failed ({error.verify_message}), and the URL's sslmode or channel_binding=require"
                " asks for that check; give the certificate's host name, and its authority's file as sslrootcert"
            ) from None

    @event.listens_for(made.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.run_async(lambda driver: driver.execute(_END_IDLE_TRANSACTIONS))

    return made


def _keywords(location: str) -> dict[str, str]:
    """The URL as libpq's keywords, which asyncpg goes on to interpret.

    It is not given the URL itself, since there it lets the host, port and database beat the parameters of those names,
    and reads + as a space. libpq does neither.
    """
    url = _URL.fullmatch(location)
    parameters = (url["query"] or "").split("&") if url else []
    # An @ further on may be the real end of the password, and nothing before it may then be quoted or connected to.
    if not url or any("@" in each and not each.startswith(("user=", "password=")) for each in parameters):
        raise ValueError(
            "it is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE;"
            " in a password or a parameter, write @ as %40, / as %2F and ? as %3F"
        )
    hosts, ports = zip(*re.findall(r"\[?([^,]*?)\]?(?::([0-9]*))?,", f"{url['servers']},"), strict=True)
    parts = {name: url[name] or "" for name in ("user", "password", "dbname")}
    parts |= {"host": ",".join(hosts), "port": ",".join(ports)}
    keywords, modes = {name: unquote(value) for name, value in parts.items()}, []
    for parameter in filter(None, parameters):
        if parameter.count("=") != 1:
            raise ValueError(
                "one of its parameters is not NAME=value; put & between them, and in a value write & as %26, = as %3D"
            )
        name, value = map(unquote, parameter.split("="))
        if name in ("sslmode", "ssl", "requiressl"):
            modes.append(value if name == "sslmode" else _SSL_FLAGS.get(value.lower(), value))
            if modes[-1] not in _SSL_MODES:
                raise ValueError(f"its {name} is unknown; give sslmode as one of {', '.join(_SSL_MODES)}")
        else:
            name = "dbname" if name == "database" else name
            _refuse_if_it_matters(name, value)
            keywords[name] = value
    if modes:
        keywords["sslmode"] = max(modes, key=_SSL_MODES.index)
    return {name: value for name, value in keywords.items() if value}


def _refuse_if_it_matters(name: str, value: str) -> None:
    """Hosts add parameters for other drivers, which can be ignored. A misspelt one or a safeguard cannot."""
    pair = f"{name}={value}"
    if name in _UNDERSTOOD or pair == "channel_binding=require" or _ASKS_NOTHING.fullmatch(pair):
        return
    protects = _PROTECTS.search(name)  # Such names are all much alike, so a guess has to be closer.
    if meant := difflib.get_close_matches(name.lower(), _UNDERSTOOD, n=1, cutoff=0.85 if protects else 0.75):
        raise ValueError(f"its parameter {name} cannot be followed; write {meant[0]}")
    if protects:
        raise ValueError(
            f"its parameter {name} cannot be followed; to have the server's certificate checked,"
            " write sslmode=verify-full&sslrootcert=system in its place"
        )
