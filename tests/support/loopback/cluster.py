"""A real PostgreSQL server on 127.0.0.1, in a folder of its own, to use, freeze and kill."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

import psutil  # type: ignore[import-untyped, unused-ignore]

from data.address import PostgresUrl
from data.storage import server_at

USER, PASSWORD = "bastion", "p@ss/w0rd#Xq7"
_SECONDS_TO_START = 60


def programs() -> Path | None:
    """Debian keeps them off the PATH."""
    installed = sorted(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3])
    )
    initdb = installed[-1] if installed else shutil.which("initdb")
    return Path(initdb).resolve().parent if initdb else None


class Cluster:
    def __init__(self, *settings: str, parent: str | None = None) -> None:
        self._parent = parent
        self._settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", *settings]
        self._programs = programs() or Path()
        self._numbers = count()
        # PostgreSQL refuses to run as root.
        self._as_owner: dict[str, Any] = {"user": "postgres"} if os.geteuid() == 0 else {}
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="bastion-postgres-", dir=self._parent))
        if self._as_owner:
            shutil.chown(self._folder, "postgres")
        (self._folder / "password").write_text(PASSWORD)
        options = ["--no-sync", "--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8", "--no-locale"]
        subprocess.run(
            [self._programs / "initdb", "-D", "data", "-U", USER, *options],
            cwd=self._folder, check=True, stdout=subprocess.DEVNULL, **self._as_owner,
        )  # fmt: skip
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()
        shutil.rmtree(self._folder)

    def address(self, name: str, password: str = PASSWORD) -> str:
        """As an operator would paste it."""
        return f"postgresql://{USER}:{password}@127.0.0.1:{self.port}/{name}"

    def create(self, template: str = "template1") -> PostgresUrl:
        name = f"games{next(self._numbers)}"
        self.sql(f"CREATE DATABASE {name} TEMPLATE {template}")
        return PostgresUrl.read(self.address(name))

    def copy_of(self, database: Path) -> PostgresUrl:
        url = self.create()
        server_at(url).copy_from(database, lambda *_: None)
        return url

    def sql(self, statement: str, name: str = "postgres") -> str:
        url = PostgresUrl.read(self.address(name)).whole
        command = [str(self._programs / "psql"), "--no-psqlrc", "-Atq", "-c", statement, url]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()

    def start(self) -> None:
        settings = [f"--{setting}" for setting in (f"port={self.port}", *self._settings)]
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen(
                [self._programs / "postgres", "-D", "data", *settings],
                cwd=self._folder,
                stderr=log,
                **self._as_owner,
            )
        ask = [str(self._programs / "pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        deadline = time.monotonic() + _SECONDS_TO_START
        while subprocess.run(ask).returncode:
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise ChildProcessError((self._folder / "log").read_text()[-2000:])
            time.sleep(0.05)

    def kill(self) -> None:
        """`kill -9` the server and every backend."""
        family = self._freeze()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._process.wait()
        while any(map(_is_alive, family)):
            time.sleep(0.01)

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Connections stay open and nothing answers, as when the network drops every packet."""
        family = self._freeze()
        try:
            yield
        finally:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def cpu_seconds(self) -> float:
        server = psutil.Process(self._process.pid)
        return float(sum(sum(each.cpu_times()[:4]) for each in [server, *server.children()]))

    def _freeze(self) -> list[psutil.Process]:
        server = psutil.Process(self._process.pid)
        server.suspend()  # first, so that it starts no more
        for backend in (backends := server.children()):
            with suppress(psutil.NoSuchProcess):
                backend.suspend()
        return [*backends, server]


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.status() != psutil.STATUS_ZOMBIE)
    return False
