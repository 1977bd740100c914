"""PostgreSQL as hosts offer it: options in the URL, TLS, and poolers."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from data import schema
from data.address import PostgresUrl
from data.errors import DatabaseDown, UnusableDatabase
from data.storage import open_database, storage_at
from tests.support.loopback.cluster import PASSWORD, USER

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
needs_pgbouncer = pytest.mark.skipif(not PGBOUNCER and not os.environ.get("CI"), reason="no PgBouncer")
FORMAT = len(schema.migrations())


def with_options(url, options):
    return storage_at(PostgresUrl.read(f"{url.whole}?{options}"))


@contextmanager
def pgbouncer(cluster, url, *settings):
    """Gives the database's URL through a real PgBouncer."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        Path(folder, "users").write_text(f'"{USER}" "{PASSWORD}"')
        lines = [
            "[databases]", f"* = host=127.0.0.1 port={cluster.port}",
            "[pgbouncer]", "listen_addr = 127.0.0.1", f"listen_port = {port}", "unix_socket_dir =",
            "auth_type = scram-sha-256", "auth_file = users", *settings,
        ]  # fmt: skip
        Path(folder, "ini").write_text("\n".join(lines))
        owner = {"user": "postgres"} if os.geteuid() == 0 else {}  # it refuses to run as root
        with subprocess.Popen([PGBOUNCER, "--quiet", "ini"], cwd=folder, **owner) as process:
            try:
                while not is_listening(port):
                    assert process.poll() is None
                    time.sleep(0.02)
                yield PostgresUrl.read(url.whole.replace(f":{cluster.port}/", f":{port}/"))
            finally:
                process.kill()


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def test_libpqs_own_options_are_not_sent_to_the_server(postgres_database):
    options = (
        "connect_timeout=10&channel_binding=prefer&gssencmode=disable&keepalives=1&keepalives_idle=30"
        "&fallback_application_name=a+b&sslsni=1&client_encoding=auto&options=-c%20jit%3Doff&"
    )
    assert with_options(postgres_database, options).examine() == FORMAT


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("sslmode=require&channel_binding=require", "option channel_binding .* sslmode=verify-full"),
        ("require_auth=scram-sha-256", "option require_auth"),
        ("connect_timeout=soon", "option connect_timeout"),
        ("sslmode=require&sslrootcert=system", "option sslmode .* must be verify-full"),
        ("sslmode=verify-full&sslrootcert=nowhere.pem", "option sslrootcert .* missing"),
        ("sslmode=verify-full", "Add sslrootcert=system"),
        ("pgbouncer=true", '"pgbouncer"'),
    ],
)
def test_an_option_that_cannot_be_honoured_is_named(postgres_database, monkeypatch, tmp_path, options, words):
    monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(UnusableDatabase, match=words):
        with_options(postgres_database, options).examine()


def test_a_server_that_takes_no_connections_for_now_is_worth_another_try(cluster, postgres_database):
    cluster.sql(f"ALTER DATABASE {postgres_database.name} ALLOW_CONNECTIONS false")
    with pytest.raises(DatabaseDown, match="not currently accepting connections"):
        storage_at(postgres_database).prepare()


@needs_pgbouncer
def test_the_systems_roots_decide_whether_a_server_is_trusted(cluster, postgres_database, monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        key, certificate = Path(folder, "key"), Path(folder, "certificate")
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=db"
        names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
        subprocess.run(["openssl", *request.split(), *names], check=True, capture_output=True)
        for path in (Path(folder), key):
            path.chmod(0o755)
        tls = [f"client_tls_key_file = {key}", f"client_tls_cert_file = {certificate}"]
        with pgbouncer(cluster, postgres_database, "client_tls_sslmode = require", *tls) as url:
            with pytest.raises(DatabaseDown, match="certificate is not trusted"):
                with_options(url, "sslrootcert=system").examine()
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
            assert with_options(url, "sslrootcert=system").examine() == FORMAT


@needs_pgbouncer
@pytest.mark.parametrize(
    "settings",
    [
        ["pool_mode = transaction"],
        ["pool_mode = transaction", "server_round_robin = 1", "min_pool_size = 3"],
        ["pool_mode = statement"],
    ],
)
def test_a_pooler_that_shares_sessions_is_refused_by_check_and_run(cluster, postgres_database, settings):
    with pgbouncer(cluster, postgres_database, *settings) as url:
        for step in (storage_at(url).examine, storage_at(url).prepare):
            with pytest.raises(UnusableDatabase, match=r"pooler in transaction .* direct address"):
                step()


@needs_pgbouncer
async def test_a_pooler_in_session_mode_works(cluster, postgres_database):
    with pgbouncer(cluster, postgres_database, "pool_mode = session") as url:
        db = await open_database(url)
        rows = await asyncio.gather(*(db.row("SELECT $1::int", (number,)) for number in range(50)))
        await db.close()
    assert [row[0] for row in rows] == list(range(50))
