"""Hints get shorter while the player thinks, and never go in circles."""

import asyncio

import pytest

import bastion
from bastion.core.commands.hints import Hint
from bastion.engine.moves import count_moves, read_line
from bastion.features.accounts.commands.account import DeleteData
from bastion.services.solver import searches

DEAL, PAR = 3, 14


@pytest.fixture
async def long_plan(club, alice, monkeypatch):
    """The first answer is any win at all, which leaves much to shorten."""

    async def in_process(job, *arguments):
        return job(*arguments)

    board = await alice.deal(DEAL)
    monkeypatch.setattr(club.app.workers, "run_ahead", in_process)
    await club.sql("UPDATE deals SET line = NULL, moves = NULL, is_par = false")
    monkeypatch.setattr(club.app.book, "prove_par_later", lambda *deal: None)
    monkeypatch.setattr(searches, "solve", lambda position, *effort, **budget: bastion.solve(position))
    club.app.book.par_budget = 100_000
    line = bastion.solve(board.position).moves
    assert count_moves(line) > PAR + 2
    return line


async def planned(club):
    return read_line((await club.sql("SELECT line FROM plans"))[0][0])


async def test_the_plan_is_shortened_after_the_answer_and_keeps_the_move_that_was_hinted(
    club, alice, long_plan
):
    board = await alice(Hint(None))
    assert board.advice.move == long_plan[0]
    await club.app.background.join()
    line = await planned(club)
    best = bastion.solve(board.position.play(long_plan[0]), "shortest").moves
    assert count_moves(line) == 1 + count_moves(best) < count_moves(long_plan)
    assert board.position.play_all(line).is_won
    assert (await alice(Hint(None))).advice.move == long_plan[0]


@pytest.mark.parametrize("hints_a_sweep", [1, 2, 5])
async def test_each_hint_leaves_fewer_moves_however_late_a_search_ends(
    club, alice, long_plan, monkeypatch, hints_a_sweep
):
    may_end = asyncio.Event()

    async def slowly(job, *arguments):
        await may_end.wait()
        return job(*arguments)

    monkeypatch.setattr(club.app.workers, "run_ahead", slowly)
    left, seen = [], []
    while not seen or not seen[-1].is_won:
        move = (await alice(Hint(None))).advice.move
        left.append(count_moves(await planned(club)))
        seen.append((await alice.move(str(move))).position)
        if len(left) % hints_a_sweep == 0:
            may_end.set()
            await club.app.background.join()
            may_end.clear()
    assert left == sorted(set(left), reverse=True) and len(set(seen)) == len(seen)
    assert len(left) < count_moves(long_plan)


async def test_a_search_that_ends_after_a_deletion_stores_nothing(club, alice, long_plan, monkeypatch):
    async def after_deleting(job, *arguments):
        await alice(DeleteData())
        return job(*arguments)

    monkeypatch.setattr(club.app.workers, "run_ahead", after_deleting)
    await alice(Hint(None))
    await club.app.background.join()
    assert await club.sql("SELECT count(*) FROM plans") == [(0,)]


async def test_a_plan_that_is_known_to_be_par_is_not_searched_again(club, alice, monkeypatch):
    searched = []
    await alice.deal(DEAL)
    await club.app.book.prove_par(bastion.Variant.BASTION, DEAL, 100_000)
    monkeypatch.setattr(club.app.workers, "run_ahead", lambda *job: searched.append(job))
    club.app.book.par_budget = 100_000
    await alice(Hint(None))
    await club.app.background.join()
    assert (count_moves(await planned(club)), searched) == (PAR, [])
