"""Making puzzles and choosing past days' deals delays no hint. A job is held open, so nothing is timed."""

import asyncio
from datetime import timedelta

import pytest

from bastion.core.commands.hints import Hint
from bastion.core.player import Player
from bastion.engine import puzzles
from bastion.features.daily.commands import OpenDaily
from bastion.features.practice.commands.games import Deal
from bastion.features.practice.mode import DealRequest
from bastion.features.puzzles.commands import OpenMini
from bastion.services.solver import searches
from bastion.services.solver.worker_pool import WorkerPool
from bastion.services.solver.worker_process import JobResult
from tests.workers import open_app
from tests.world import FIRST_DAY

LONG_AGO = FIRST_DAY - timedelta(30)


@pytest.mark.parametrize("making", [OpenMini(LONG_AGO, skips_warm_up=True), OpenDaily(LONG_AGO)])
async def test_a_hint_is_given_while_an_unstored_day_is_being_made(database, clock, monkeypatch, making):
    has_begun = asyncio.Event()

    class Process:
        """Runs a job here, but never finishes a day's."""

        def __init__(self, _niceness):
            self.stop = lambda: None

        async def do(self, job):
            if job.function in (puzzles.mini, searches.daily_deal):
                has_begun.set()
                await asyncio.Future()
            return JobResult(job.function(*job.arguments))

    monkeypatch.setattr("bastion.services.solver.worker_queue.WorkerProcess", Process)
    app = await open_app(database, clock, WorkerPool(1))
    await app.door.do(Player(1), Deal(DealRequest(deal=1)))
    waiting = asyncio.create_task(app.door.do(Player(2), making))
    try:
        await has_begun.wait()
        board = await asyncio.wait_for(app.door.do(Player(1), Hint(None)), 15)
        assert board.advice.move and not waiting.done()
    finally:
        waiting.cancel()
        await app.close()
