import pytest
from aiohttp import TraceConfig

from bastion.core.player import Player
from bastion.services.messages import SeeBlocked
from bot.daily_backup import DailyBackup
from bot.metrics import Metrics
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
    await world.bot.kit.jobs.stop()
    await world.tick(40)
    assert not (await status.health())["schedule"]


async def test_a_stall_shows_in_health_and_metrics_until_it_has_passed(world, status):
    metrics = Metrics(status, TraceConfig())
    await world.admin.slash("setup", channel=world.channel)
    world.env.inject_error("PATCH", "/channels/*", status=503, times=None)
    await world.alice.win_daily()
    await world.tick(11)
    assert (await status.health())["jobs"]
    assert b"\nbastion_oldest_due_job_seconds 300.0" in await metrics.scrape()
    await world.tick(20)
    assert not (await status.health())["jobs"]
    world.env.backend.faults.clear()
    await world.tick(6)
    assert (await status.health())["jobs"] and status.oldest_due_job_seconds == 0


async def test_a_server_that_refuses_the_bot_is_for_its_admins_and_not_for_health(world, status):
    await world.admin.slash("setup", channel=world.channel)
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50013, times=None)
    await world.alice.win_daily()
    await world.tick(32)
    assert (await status.health())["jobs"]
    admin = Player(world.admin.id, world.channel.guild.id, is_admin=True)
    assert await world.app.door.do(admin, SeeBlocked()) == [("post", world.channel.id, 50013, 1)]
