"""A throwaway PostgreSQL server on loopback, for tests and benchmarks."""

import contextlib
import os
import re
import secrets
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import trustme

from bot.tools.sandbox.process import free_port


def programs() -> Path | None:
    """Where the server's programs are, if they are installed."""
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="durak-postgres-"))
        self._port = free_port()
        self._password = secrets.token_hex(8)
        self._user = "postgres" if os.geteuid() == 0 else None  # The server refuses to run as root.

    @contextlib.contextmanager
    def offering_tls(self) -> Iterator[Path]:
        """Gives the file of the authority that signs the server's certificate, which is for 127.0.0.1."""
        authority, own = trustme.CA(), self._folder / "data" / "tls.pem"
        authority.cert_pem.write_to_path(self._folder / "ca.pem")
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(own)
        own.chmod(0o600)
        if self._user:
            shutil.chown(own, self._user)
        self._configure("ssl = on\nssl_cert_file = 'tls.pem'\nssl_key_file = 'tls.pem'\n")
        try:
            yield self._folder / "ca.pem"
        finally:
            self._configure("")

    @property
    def pid(self) -> int:
        return int((self._folder / "data" / "postmaster.pid").read_text().split()[0])

    def statements(self) -> int:
        """How many have been run in databases with `log_statement` on, BEGIN and COMMIT included."""
        return len(re.findall(r"LOG:  (?:statement:|execute) ", (self._folder / "log").read_text()))

    def deadlocks(self) -> list[str]:
        """The server's report of each one that it had to break."""
        return re.findall(r"ERROR:  (deadlock detected\n.*(?:\n\t.*)*)", (self._folder / "log").read_text())

    def __enter__(self) -> Self:
        (self._folder / "password").write_text(self._password)
        if self._user:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._user)
        self._run("initdb", "-D", "data", "-U", "durak", "-A", "password", "--pwfile=password", "-E", "UTF8", "-N")
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        if (self._folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        options = f"-p {self._port} -h 127.0.0.1 -k ''"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self) -> None:
        """As a crash would: connections are cut, and the next start recovers."""
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def new_database(self) -> str:
        """The URL of an empty database."""
        name = f"durak_{secrets.token_hex(4)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self._port), "-U", "durak", name)
        return f"postgresql://durak:{self._password}@127.0.0.1:{self._port}/{name}"

    def _configure(self, settings: str) -> None:
        (self._folder / "data" / "postgresql.auto.conf").write_text(settings)
        self._run("pg_ctl", "reload", "-D", "data")

    def _run(self, program: str, *arguments: str) -> None:
        folder = programs()
        if folder is None:
            raise RuntimeError("PostgreSQL is not installed. On Debian: apt-get install postgresql")
        subprocess.run(
            [folder / program, *arguments],
            cwd=self._folder,
            user=self._user,
            env=os.environ | {"PGPASSWORD": self._password},
            stdout=subprocess.DEVNULL,
            check=True,
        )
