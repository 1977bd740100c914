"""Simulated members, who play the Mini through the real door so that the demo's server has a past."""

import asyncio
import os
from datetime import date, datetime
from pathlib import Path
from random import Random

from bastion.app import App
from bastion.core.commands.moves import MakeMoves
from bastion.core.commands.time import Today
from bastion.core.days import ONE_DAY
from bastion.core.player import Player
from bastion.engine.puzzles import Puzzle, mini
from bastion.features.puzzles.commands import OpenMini
from bastion.features.servers.commands.setup import SeeServer
from bastion.services.solver.worker_pool import WorkerPool
from data import posts, puzzles
from data.storage import open_database

# Each day from a week ago until today: how many misses they make, or a dot if they do not play.
DAYS_PLAYED = {
    "Cleo (simulated)": "01001000",
    "Dev (simulated)": "10.21.10",
    "Ines (simulated)": "..0.1.01",
    "Kofi (simulated)": "2.1..0.2",
    "Mara (simulated)": "......1.",
}


async def play_minis(database: Path, members: list[Player], now: datetime, *, was_set_up: bool) -> None:
    """Play today's Mini, and the past week's too if the demo is new. An emptied server stays empty."""
    then = now
    app = App(await open_database(database), WorkerPool(min(os.cpu_count() or 1, 8)), lambda: then)
    try:
        is_new = not (await app.door.do(members[0], SeeServer())).channel_id
        if is_new and was_set_up:
            return
        today = await app.door.do(members[0], Today())
        days_back = range(7 if is_new else 0, -1, -1)
        minis = await asyncio.gather(*(_mini_of(app, today - ONE_DAY * back) for back in days_back))
        for back, puzzle in zip(days_back, minis, strict=True):
            then, day = now - ONE_DAY * back, today - ONE_DAY * back
            for member, days in zip(members, DAYS_PLAYED.values(), strict=True):
                if (misses := days[-1 - back]) != ".":
                    await _solve(app, member, puzzle, int(misses), Random(f"{member.name} {day}"))
        if is_new:  # as if that week had had its posts, or today's would crown every past champion at once
            server_id, yesterday = members[0].server_id or 0, today - ONE_DAY
            await posts.begin(
                app.db, server_id, yesterday, 0, int((now - ONE_DAY).timestamp()), (False, False)
            )
            await posts.finish(app.db, server_id, yesterday, message_id=1)
    finally:
        await app.close()


async def _mini_of(app: App, day: date) -> Puzzle:
    """Return a day's Mini. A new one is made by a worker, so that a week of them can use every core."""
    if (stored := await puzzles.mini(app.db, day)) is None:
        stored = (await app.workers.make(day, mini, day)).write()
        await puzzles.add_mini(app.db, day, stored)
    return Puzzle.read(stored)


async def _solve(app: App, member: Player, puzzle: Puzzle, misses: int, random: Random) -> None:
    board = await app.door.do(member, OpenMini(skips_warm_up=True))
    missed_at = random.choices(range(2), k=misses)
    while not (position := board.position).is_won:
        wrong = [move for move in position.legal_moves() if not puzzle.is_right(position, move)]
        for move in [*wrong[: missed_at.count(board.moves)], puzzle.right_move(position)]:
            board = await app.door.do(member, MakeMoves(board.id, str(move)))
