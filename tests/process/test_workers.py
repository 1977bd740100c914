"""The solver's processes are slow, swamped or killed."""

import asyncio

import psutil
import pytest
import pytest_asyncio

from tests.process.stage import frozen_workers
from tests.support.crowds import tap_in_a_row
from tests.support.databases import forget_lines, query

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def ask(player):
    hint = await player.discord.send_click(player.user, player.board, "Hint")
    await hint.acknowledged()
    return hint


def hint_worker(table):
    """The worker that shortens plans runs beside it, and only their priorities tell them apart."""
    (worker,) = (each for each in table.bot.workers() if each.nice() == psutil.Process().nice() + 5)
    return worker


async def assert_hints_work(table, deals):
    (player,) = await table.seat(deals[:1])
    assert "Play hint" in (await (await ask(player)).reply()).buttons


@pytest_asyncio.fixture(autouse=True, loop_scope="module")
async def running_worker(table, deals):
    forget_lines(table.database)
    await assert_hints_work(table, deals)


async def test_a_worker_killed_during_a_search_is_replaced_and_the_hint_arrives(table, deals):
    (player,) = await table.seat(deals[:1])
    worker = hint_worker(table)
    with frozen_workers(table.bot):
        hint = await ask(player)
        worker.kill()
    assert "Play hint" in (await hint.reply()).buttons
    assert hint_worker(table).pid != worker.pid


async def test_a_worker_killed_while_idle_is_replaced(table, deals):
    hint_worker(table).kill()
    await assert_hints_work(table, deals)


async def test_fifty_hints_at_once_all_arrive_and_hold_up_no_tap(table, deals):
    bystander, *askers = await table.seat(deals[:1], 51)
    with frozen_workers(table.bot):
        hints = await asyncio.gather(*map(ask, askers))
        await tap_in_a_row(bystander, 5)
        assert not any(hint.replies for hint in hints)
    replies = asyncio.gather(*(hint.reply() for hint in hints))
    while not replies.done():
        await bystander.tap()
        await asyncio.sleep(0.1)
    assert all("Play hint" in reply.buttons for reply in await replies)
    assert bystander.turns_stored(table.database) == bystander.taps


async def test_a_hint_that_arrives_after_the_player_has_moved_on_is_dropped(table, deals):
    (player,) = await table.seat(deals[:1])
    with frozen_workers(table.bot):
        hint = await ask(player)
        await player.tap()
    await assert_hints_work(table, deals)  # the one worker takes searches in order
    assert not hint.replies
    assert query(
        table.database,
        "SELECT hints, help.deal FROM games LEFT JOIN help USING (player_id) WHERE player_id = ?",
        player.user,
    ) == [(0, None)]
    assert "This board had changed" not in (await player.tap()).text
