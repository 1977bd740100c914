import pytest

from bot.daily_backup import DailyBackup
from bot.process_status import ProcessStatus
from bot.settings import load_settings


@pytest.fixture
def status(world):
    return ProcessStatus(world.bot, DailyBackup(load_settings({"BASTION_DATABASE": str(world.database)})))


async def test_a_deleted_database_is_unhealthy(world, status):
    assert (await status.health())["database"]
    world.database.unlink()
    assert not (await status.health())["database"]


async def test_a_backup_folder_that_cannot_be_made_is_unhealthy_until_it_can(world, status):
    world.expects_errors = True
    (blocker := world.database.with_name("backups")).touch()
    await status.backup.attempt()
    assert not (await status.health())["backups"] and str(blocker) in status.describe().backup_failure
    blocker.unlink()
    await status.backup.attempt()
    assert (await status.health())["backups"] and len(list(blocker.iterdir())) == 1


async def test_a_schedule_that_has_stopped_is_unhealthy(world, status):
    await world.tick()
    assert (await status.health())["schedule"]
    world.bot.poster._ticker.cancel()
    await world.tick(40)
    assert not (await status.health())["schedule"]
