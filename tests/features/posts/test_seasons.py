from random import Random

import pytest

from tests.features.posts.seasons import Seasons, events, stretches


@pytest.mark.slow
async def test_the_eventful_days_of_a_year_match_a_plain_recount(world):
    seasons = Seasons(world, Random(12))
    up = stretches(
        *("2026-03-07", "2026-03-09 16:00", "2026-03-28 20:00", "2026-03-30 04:00"),
        *("2026-10-31", "2026-11-02 18:00", "2026-12-30 12:00", "2027-01-02 12:00"),
    )
    await seasons.live(up, events())
    assert seasons.seen["posts"] > 60 and seasons.seen["champions"] > 20
