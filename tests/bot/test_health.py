import pytest

from bot.daily_backup import DailyBackup
from bot.settings import load_settings
from bot.vitals import Vitals


@pytest.fixture
def vitals(world):
    return Vitals(world.bot, DailyBackup(load_settings({"BASTION_DATABASE": str(world.database)})))


async def test_a_deleted_database_is_unhealthy(world, vitals):
    assert (await vitals.health())["database"]
    world.database.unlink()
    assert not (await vitals.health())["database"]


async def test_a_backup_folder_that_cannot_be_made_is_unhealthy_until_it_can(world, vitals):
    world.expects_errors = True
    (blocker := world.database.with_name("backups")).touch()
    await vitals.backup.attempt()
    assert not (await vitals.health())["backups"] and str(blocker) in vitals.describe().backup_failure
    blocker.unlink()
    await vitals.backup.attempt()
    assert (await vitals.health())["backups"] and len(list(blocker.iterdir())) == 1


async def test_a_schedule_that_has_stopped_is_unhealthy(world, vitals):
    await world.tick()
    assert (await vitals.health())["schedule"]
    world.bot.poster._ticker.cancel()
    await world.tick(40)
    assert not (await vitals.health())["schedule"]
