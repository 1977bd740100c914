"""The real `bastion run` on a loopback Discord. No test asserts on time, beyond Discord's own deadline."""

import shutil

import pytest
import pytest_asyncio

from tests.process.stage import START, loopback
from tests.support import databases
from tests.support.routes import routes
from tests.support.tables import Table


@pytest.fixture(scope="session")
def deals():
    return routes(4, first_deal=2)


@pytest.fixture(scope="session")
def solved_database(tmp_path_factory, deals):
    path = tmp_path_factory.mktemp("solved") / "bastion.sqlite3"
    databases.prepare(path, deals, START.date())
    return path


@pytest.fixture
def database(solved_database, tmp_path):
    return shutil.copy(solved_database, tmp_path / "bastion.sqlite3")


@pytest.fixture(scope="module")
def command():
    return ["bastion", "run"]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_table(solved_database, tmp_path_factory, command):
    database = shutil.copy(solved_database, tmp_path_factory.mktemp("shared") / "bastion.sqlite3")
    async with loopback() as discord:
        yield Table(discord, await discord.start_bot(database, command, BASTION_WORKERS="1"), database)


@pytest.fixture
def table(shared_table):
    """One bot for a whole file of tests, each of which seats players of its own."""
    yield shared_table
    shared_table.discord.faults.clear()
    assert shared_table.bot.exit_code is None
