"""A pytest plugin: a real PostgreSQL for the tests that need one, and --postgres to put every door on it."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support.loopback.cluster import Cluster, programs

MEMORY = "/dev/shm"
IS_INSTALLED = programs() is not None and find_spec("asyncpg") is not None


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="make the `database` fixture a PostgreSQL one")


def pytest_terminal_summary(terminalreporter):
    if not IS_INSTALLED:
        terminalreporter.line(
            "PostgreSQL is not installed, so its tests were skipped: apt install postgresql"
        )


@pytest.fixture(scope="session")
def cluster():
    if not IS_INSTALLED:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    has_room = Path(MEMORY).is_dir() and shutil.disk_usage(MEMORY).free > 2e9
    # A kill spares what the system has cached, so nothing need reach a disk.
    with Cluster("fsync=off", "shared_buffers=16MB", parent=MEMORY if has_room else None) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def postgres_template(cluster, prepared_database):
    return cluster.copy_of(prepared_database).name


@pytest.fixture
def postgres_database(cluster, postgres_template):
    url = cluster.create(postgres_template)
    yield url
    cluster.sql(f"DROP DATABASE {url.name} WITH (FORCE)")
