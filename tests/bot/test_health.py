from datetime import timedelta

from bot.health import examine


async def test_a_schedule_that_has_stopped_is_unhealthy(world):
    await world.tick()
    assert (await examine(world.bot))["schedule"]
    world.skipped += timedelta(minutes=20)
    assert not (await examine(world.bot))["schedule"]


async def test_a_deleted_database_is_unhealthy(world):
    assert (await examine(world.bot))["database"]
    world.database.unlink()
    assert not (await examine(world.bot))["database"]
