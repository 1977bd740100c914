import asyncio
import gc
import logging
import shutil
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, settings

from bastion.app import App
from bot.logs import OUR_PACKAGES
from data import puzzles
from data.storage import open_database
from tests.club import open_club
from tests.workers import InThisProcess, mini_of, open_app
from tests.world import FIRST_DAY, START, Clock, open_world

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # tests make many short-lived objects beside a large heap


@pytest.fixture(autouse=True)
def log_as_it_was():
    """A command run in this process sets the log up for itself, which would blind later tests."""
    yield
    logging.root.setLevel(logging.WARNING)
    logging.root.handlers[:] = [
        each for each in logging.root.handlers if type(each) is not logging.StreamHandler
    ]
    for package in OUR_PACKAGES:
        logging.getLogger(package).setLevel(logging.NOTSET)


@pytest.fixture(scope="session")
def prepared_database(tmp_path_factory):
    """Holds the first few dailies, so that each test need not choose them again."""
    path = tmp_path_factory.mktemp("prepared") / "bastion.sqlite3"

    async def prepare():
        app = App(await open_database(path), InThisProcess(1), lambda: START)
        try:
            for days in range(-1, 4):
                await app.calendar.deal_of(day := FIRST_DAY + timedelta(days))
                await puzzles.add_mini(app.db, day, mini_of(day).write())
        finally:
            await app.close()

    asyncio.run(prepare())
    return path


@pytest.fixture
def database(prepared_database, tmp_path, request):
    if request.config.getoption("--postgres"):
        return request.getfixturevalue("postgres_database")
    return shutil.copy(prepared_database, tmp_path / "bastion.sqlite3")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def app(database, clock):
    app = await open_app(database, clock)
    yield app
    await app.close()


@pytest.fixture
async def world(database, caplog, monkeypatch):
    """The real bot in SimCord. Errors in a click are only logged, so any such log fails the test."""
    monkeypatch.setattr("bot.client.WorkerPool", InThisProcess)
    async with open_world(database) as world:
        yield world
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert world.expects_errors or not errors


@pytest.fixture
async def club(database, clock):
    async with open_club(database, clock) as club:
        yield club


@pytest.fixture
def alice(club):
    return club.alice


@pytest.fixture
def bob(club):
    return club.bob


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Mark tests by what they use. With --postgres, keep only those that test the door alone."""
    for item in items:
        for fixture, marker in (("browser", "browser"), ("cluster", "postgres")):
            if fixture in item.fixturenames:
                item.add_marker(marker)
        if item.path.parent.name == "process":
            item.add_marker("process")
    if config.getoption("--postgres"):
        items[:] = [
            item
            for item in items
            if {"club", "app", "fresh_database"} & set(item.fixturenames)
            and not {"world", "venue"} & set(item.fixturenames)
        ]
