"""Requests that overlap, which SimCord cannot send."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time

import pytest

from bastion import Card
from bastion.play.dealer import Wanted
from bastion.play.errors import Busy
from bastion.play.game import Player, StaleBoard, WouldReplace
from bastion.play.solving.workers import Workers
from tests.world import FIRST_DAY

ALICE = Player(1, 10)


async def test_taps_that_race_play_one_move(services):
    game = await services.dealer.practice(ALICE, Wanted(deal=1))
    taps = [services.games.tap(ALICE, game, Card.parse(card)) for card in ("9C", "9C", "8C", "TC")]
    results = await asyncio.gather(*taps, return_exceptions=True)
    assert sum(isinstance(result, StaleBoard) for result in results) == 3
    assert (await services.games.load(ALICE, game.id)).history.moves == 1


async def test_a_hint_for_a_position_that_was_left_is_dropped_and_is_not_help(services):
    game = await services.dealer.practice(ALICE, Wanted(deal=1))
    await services.games.tap(ALICE, game, Card.parse("9C"))
    with pytest.raises(StaleBoard) as stale:
        await services.coach.hint(ALICE, game)
    assert not stale.value.game.aided


async def test_a_move_made_while_a_new_deal_is_chosen_is_not_thrown_away(services):
    game = await services.dealer.practice(ALICE, Wanted(deal=1))

    async def move_elsewhere():
        await services.games.tap(ALICE, game, Card.parse("9C"))

    with pytest.raises(WouldReplace):
        await services.dealer.practice(ALICE, Wanted(), before_searching=move_elsewhere)
    assert (await services.dealer.resume(ALICE)).id == game.id


async def test_a_doubled_play_button_makes_one_daily(services):
    games = await asyncio.gather(*(services.dealer.daily(ALICE, FIRST_DAY) for _ in range(3)))
    assert len({game.id for game in games}) == 1


async def test_the_pool_takes_one_search_a_player_and_a_bounded_queue():
    workers = Workers(1, queue_length=2)
    try:
        running = [asyncio.create_task(workers.run(asker, os.getpid)) for asker in (1, 2)]
        await asyncio.sleep(0)
        with pytest.raises(Busy, match="your last request"):
            await workers.run(1, os.getpid)
        with pytest.raises(Busy, match="Try again"):
            await workers.run(3, os.getpid)
        assert set(await asyncio.gather(*running)) == {await workers.run(3, os.getpid)}
    finally:
        workers.close()


async def test_a_hint_does_not_wait_behind_par():
    workers = Workers(1)
    par = asyncio.create_task(workers.run_in_background(time.sleep, 600))
    try:
        assert await workers.run(1, abs, -1) == 1
        assert not par.done()
    finally:
        workers.close()
    with pytest.raises(Busy):
        await par


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
async def test_ctrl_c_spares_a_worker_that_is_still_starting():
    workers, others = Workers(1), set(multiprocessing.active_children())
    try:
        asked = asyncio.create_task(workers.run(1, os.getpid))
        await asyncio.sleep(0)
        (worker,) = set(multiprocessing.active_children()) - others
        os.kill(worker.pid, signal.SIGINT)
        assert await asked == worker.pid
    finally:
        workers.close()


async def test_a_winning_tap_does_not_wait_for_a_slow_leaderboard(services):
    finished, reports = threading.Event(), services.db.reports
    await reports._connection.create_function("dawdle", 0, lambda: finished.wait(30))
    slow = asyncio.create_task(reports.rows("SELECT dawdle()"))
    await asyncio.sleep(0)
    assert await services.rankings.today_if_prompt(ALICE.server_id, ALICE.id) is None
    finished.set()
    await slow
    assert (await services.rankings.today_if_prompt(ALICE.server_id, ALICE.id)).total == 0
