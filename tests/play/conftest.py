import pytest

from tests.play.club import open_club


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
