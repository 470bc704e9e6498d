"""A throwaway PostgreSQL server on loopback, for tests and benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import Self


def programs() -> Path | None:
    """Where the server's programs are, if they are installed."""
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    return Path(found).resolve().parent if found else None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


class Postgres:
    def __init__(self) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="durak-postgres-"))
        self._port = free_port()
        self._password = secrets.token_hex(8)
        self._user = "postgres" if os.geteuid() == 0 else None  # The server refuses to run as root.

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
