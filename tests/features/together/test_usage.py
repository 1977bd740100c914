"""A channel owns games, but is no player."""

from data import usage
from tests.features.together.playing import start


async def test_a_channel_is_not_counted_as_a_player(club, alice):
    await alice(start())
    [day] = await usage.by_day(club.app.db, [club.today])
    assert ((await usage.totals(club.app.db)).players, day.players, day.games) == (1, 0, 1)
