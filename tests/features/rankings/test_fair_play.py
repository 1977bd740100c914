"""Unranked shares, as Discord shows them."""

from datetime import timedelta

from bastion.engine.moves import write_line
from tests.features.puzzles.tapping import puzzles_of
from tests.puzzling import slash_mini


async def test_yesterdays_daily_is_shared_as_unranked_while_it_is_still_a_secret(world):
    yesterday = world.today - timedelta(1)
    shared = await world.alice.click(await world.alice.win_daily(day=yesterday), "Share")
    assert not shared.private and "no help · unranked" in shared.text
    assert str(world.daily(yesterday)[0]) not in shared.text and not shared.stored.attachments


async def test_a_past_mini_is_shown_and_shared_as_unranked(world):
    await slash_mini(world.alice, day="yesterday")
    (mini,) = puzzles_of(world, world.alice)
    solved = await world.alice.slash("move", moves=write_line(mini.solution()))
    assert "unranked" in solved.text
    assert "no misses · unranked" in (await world.alice.click(solved, "Share")).text
