"""The disk fills up, or something else holds the database."""

import asyncio
import errno
import resource
import shutil
import subprocess

import pytest

from cogs.kit.boundary import AT_WORK
from tests.process.stage import loopback
from tests.support.databases import connect, is_intact
from tests.support.players import NotABoard
from tests.support.tables import Table

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder]).returncode:
        pytest.skip("mounting needs root; the test of a file size limit stands in")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(path):
    with pytest.raises(OSError) as failure:
        path.write_bytes(bytes(5 << 20))
    assert failure.value.errno == errno.ENOSPC


async def refusal_of(player):
    """A write may still fit in the space that the log already has."""
    for _ in range(200):
        try:
            await player.tap()
        except NotABoard as refusal:
            return str(refusal)
    raise AssertionError("every tap was taken")


async def assert_nothing_was_lost(table, players):
    for player in players:
        seen = player.turns_seen
        assert player.turns_stored(table.database) == seen
        assert "This board had changed" not in (await player.tap()).text
        assert player.turns_stored(table.database) == seen + 1
    assert is_intact(table.database)


async def test_a_full_disk(solved_database, small_disk, deals):
    database = shutil.copy(solved_database, small_disk / "bastion.sqlite3")
    async with loopback() as discord:
        table = Table(discord, await discord.start_bot(database, BASTION_BACKUP_DAYS="0"), database)
        (player,) = await table.seat(deals[:1])
        fill(small_disk / "filler")
        assert "disk is full" in await refusal_of(player)
        assert "disk is full" in (await discord.slash(1, "play", deal=deals[0].deal)).text
        assert (await discord.slash(player.user, "board")).buttons == player.board.buttons
        (small_disk / "filler").unlink()
        await assert_nothing_was_lost(table, [player])


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")
async def test_a_file_size_limit(table, deals):
    (player,) = await table.seat(deals[:1])
    before = resource.prlimit(table.bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(table.bot.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        assert "disk is full" in await refusal_of(player)
        assert "disk is full" in (await table.discord.slash(1, "play", deal=deals[0].deal)).text
    finally:
        resource.prlimit(table.bot.pid, resource.RLIMIT_FSIZE, before)
    await assert_nothing_was_lost(table, [player])


async def test_under_a_lock_everyone_is_told_in_time_and_boards_can_still_be_seen(table, deals):
    players = await table.seat(deals, AT_WORK + 8)
    with connect(table.database) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        newcomer = await table.discord.send_slash(2, "play", deal=deals[0].deal)
        refusals = await asyncio.gather(*map(refusal_of, players))
        assert all("database is busy" in words for words in [*refusals, (await newcomer.reply()).text])
        assert (await table.discord.slash(players[0].user, "board")).buttons == players[0].board.buttons
    await assert_nothing_was_lost(table, players)
