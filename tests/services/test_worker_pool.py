"""Whose turn it is, with real processes. A job is held open by a file, so that nothing is timed."""

import asyncio
import multiprocessing
import os
import signal
import time

import psutil
import pytest

from bastion.core.refusals import Busy, RefusalCode
from bastion.services.solver.worker_pool import WorkerPool
from tests.services import jobs
from tests.support.loopback import until

pytestmark = pytest.mark.process
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and priorities")


@pytest.fixture
async def workers():
    workers = WorkerPool(1, queue_length=3)
    yield workers
    workers.close()


@pytest.fixture
def diary(tmp_path):
    return tmp_path / "diary"


@pytest.fixture
def gate(tmp_path):
    return tmp_path / "gate"


async def begun(work):
    task = asyncio.create_task(work)
    await asyncio.sleep(0)
    return task


async def long_work(workers, asker, seconds, diary, slices=1, gate=None):
    with workers.in_slices(asker, seconds) as run:
        for _ in range(slices):
            await run(jobs.note, diary, asker, gate)


async def refusal(work):
    with pytest.raises(Busy) as raised:
        await work
    return raised.value.code


async def test_a_player_has_one_place_in_a_queue_of_limited_length(workers):
    running = [await begun(workers.run(asker, abs, -asker)) for asker in (1, 2, 3)]
    assert await refusal(workers.run(1, os.getpid)) is RefusalCode.STILL_WORKING
    assert await refusal(workers.run(4, os.getpid)) is RefusalCode.SOLVER_BUSY
    assert workers.waiting == 3
    assert await asyncio.gather(*running) == [1, 2, 3]
    assert await workers.run(4, abs, -4) == 4
    assert (workers.waiting, workers.is_well, workers.replaced) == (0, True, 0)


async def test_a_hint_waits_neither_behind_a_full_queue_of_reviews_nor_behind_par(workers, diary, gate):
    slow = [await begun(long_work(workers, asker, 9, diary, gate=gate)) for asker in (1, 2, 3)]
    slow.append(await begun(workers.run_in_background(time.sleep, 600)))
    assert await refusal(long_work(workers, 4, 9, diary)) is RefusalCode.SOLVER_BUSY
    assert await workers.run(1, abs, -1) == 1
    assert not any(task.done() for task in slow)
    workers.close()
    assert [await refusal(task) for task in [*slow, workers.run(1, abs, -1)]] == [RefusalCode.SOLVER_BUSY] * 5


async def test_short_work_overtakes_long_work_between_its_slices(workers, diary, gate):
    tasks = [await begun(long_work(workers, name, 100, diary, 3, gate)) for name in ("long", "longer")]
    tasks.append(await begun(long_work(workers, "short", 1, diary, 2)))
    gate.touch()
    await asyncio.gather(*tasks)
    assert diary.read_text().split()[:4] == ["long", "short", "long", "short"]


async def test_one_search_serves_all_who_ask_for_it_at_once_even_if_the_first_leaves(workers, diary, gate):
    first, *others = [await begun(workers.run(asker, jobs.note, diary, "same", gate)) for asker in (1, 2)]
    others.append(await begun(workers.run_in_background(jobs.note, diary, "same", gate)))
    first.cancel()
    gate.touch()
    assert len(set(await asyncio.gather(*others))) == 1
    assert diary.read_text() == "same\n"
    await workers.run(1, jobs.note, diary, "same", gate)
    assert diary.read_text() == "same\nsame\n"


@posix_only
@pytest.mark.skipif(psutil.Process().nice() >= 14, reason="every lane is at the lowest priority")
async def test_background_work_that_someone_comes_to_wait_for_is_hurried(workers, gate):
    unhurried = await begun(workers.run_in_background(jobs.niceness, gate))
    await until(gate.with_name("begun").exists)
    assert await workers.run(1, jobs.niceness, gate) == await unhurried == os.nice(0) + 5
    assert await workers.run_in_background(abs, -1) == 1


async def test_a_player_who_keeps_giving_up_leaves_nothing_in_the_queue(workers, diary, gate):
    first = await begun(workers.run(1, jobs.note, diary, "first", gate))
    for attempt in range(10):
        task = await begun(workers.run(2, jobs.note, diary, attempt))
        task.cancel()
        await asyncio.wait([task])
    assert workers.waiting == 1
    gate.touch()
    assert await first == await workers.run(2, jobs.note, diary, "last")
    assert diary.read_text().split() == ["first", "last"]


@posix_only
async def test_a_frozen_worker_is_replaced_and_logged_and_the_search_is_answered(caplog):
    workers = WorkerPool(1, patience=2)
    try:
        frozen = await workers.run(1, os.getpid)
        os.kill(frozen, signal.SIGSTOP)
        asked = await begun(workers.run(1, os.getpid))
        assert await asked != frozen
        assert "gave no answer in 2 s" in caplog.text
        assert workers.replaced and workers.is_well
        await until(lambda: not psutil.pid_exists(frozen))
    finally:
        workers.close()


async def test_a_search_that_never_ends_is_refused_and_shows_in_health():
    workers = WorkerPool(1, patience=0.05)
    try:
        assert await refusal(workers.run(1, time.sleep, 600)) is RefusalCode.SOLVER_BUSY
        assert (workers.is_well, workers.replaced, workers.waiting) == (False, 2, 0)
    finally:
        workers.close()


async def test_a_worker_that_dies_costs_a_search_only_if_the_next_dies_too(workers, gate):
    assert await workers.run(1, jobs.die_once, gate) == "lived"
    assert await refusal(workers.run(1, os._exit, 1)) is RefusalCode.SOLVER_BUSY
    assert not workers.is_well
    assert await workers.run(1, abs, -1) == 1
    assert (workers.is_well, workers.replaced) == (True, 3)


async def test_an_error_in_a_job_reaches_its_asker_and_the_lane_goes_on(workers):
    with pytest.raises(ValueError, match="invalid literal") as raised:
        await workers.run(1, int, "x")
    assert "In a solver process" in raised.value.__notes__[0]
    with pytest.raises(Exception, match="local object"):
        await workers.run(1, lambda: 0)
    assert await workers.run(1, sum, [1, 2]) == 3


async def test_a_worker_stops_after_a_whole_rest_without_work(workers):
    first = await workers.run(1, os.getpid)
    workers.rest()
    assert await workers.run(1, os.getpid) == first
    workers.rest()
    workers.rest()
    await until(lambda: not psutil.pid_exists(first))
    assert await workers.run(1, os.getpid) != first


@posix_only
async def test_ctrl_c_spares_a_worker_that_is_still_starting(workers):
    others = set(multiprocessing.active_children())
    asked = await begun(workers.run(1, os.getpid))
    await asyncio.sleep(0)
    (worker,) = set(multiprocessing.active_children()) - others
    os.kill(worker.pid, signal.SIGINT)
    assert await asked == worker.pid
