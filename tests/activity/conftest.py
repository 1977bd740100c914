import logging
import os

import pytest

from activity import hall
from benchmarks.rig.browsing import CHROMIUM, DESKTOP, Window, chromium
from tests.activity.venue import Venue
from tests.play.club import open_club


@pytest.fixture
async def house(database, clock):
    async with open_club(database, clock) as club:
        yield club.house


@pytest.fixture
async def venue(house, caplog, monkeypatch):
    monkeypatch.setattr(hall, "SECONDS_BETWEEN_ROUNDS", 0.1)
    async with Venue(house) as venue:
        yield venue
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
async def browse():
    """Opens windows. A script error or a breach of the content security policy fails the test."""
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("needs Chromium")
    windows = []

    async def open_window(url=None, size=DESKTOP, **options):
        windows.append(await Window.open(browser, size, **{"reduced_motion": "reduce"} | options))
        if url:
            await windows[-1].visit(url)
        return windows[-1]

    async with chromium() as browser:
        yield open_window
    assert not [error for window in windows for error in window.errors]
