import pytest

from tests.features.together.playing import named


@pytest.fixture
def group(club):
    return named(club, "Ann", "Ben", "Cy")
