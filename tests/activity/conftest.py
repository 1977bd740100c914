"""Starting Chromium costs more than most tests, so these share one, and the loop that it belongs to."""

import logging
import os

import pytest
import pytest_asyncio

from activity import connections
from tests.activity.venue import Venue
from tests.club import open_club
from tests.support.browsing import CHROMIUM, PHONE, Window, chromium

on_the_shared_loop = pytest_asyncio.fixture(loop_scope="session")


@on_the_shared_loop
async def club(database, clock):
    async with open_club(database, clock) as club:
        yield club


@pytest.fixture
def app(club):
    return club.app


@on_the_shared_loop
async def venue(app, caplog, monkeypatch):
    monkeypatch.setattr(connections, "SECONDS_BETWEEN_POLLS", 0.1)
    async with Venue(app) as venue:
        yield venue
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("needs Chromium")
    async with chromium() as browser:
        yield browser


@on_the_shared_loop
async def browse(browser):
    """Opens windows. A script error or a breach of the content security policy fails the test."""
    windows = []

    async def open_window(url=None, size=PHONE, by_touch=False):
        windows.append(await Window.open(browser, size, by_touch=by_touch))
        await windows[-1].page.emulate_media(reduced_motion="reduce")
        if url:
            await windows[-1].visit(url)
        return windows[-1]

    yield open_window
    for window in windows:
        await window.page.close()
    assert not [error for window in windows for error in window.errors]
