"""Every ruling in 200 random games played together, checked by a search of its own."""

import random
from collections import defaultdict
from datetime import UTC, datetime
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from bastion.app import App
from bastion.core.commands.moves import MakeMoves
from bastion.core.player import Player
from bastion.core.refusals import Refusal
from bastion.engine.aids import collect
from bastion.engine.position import Position
from bastion.engine.rules import Variant
from bastion.engine.solver import Verdict
from bastion.features.together.commands import StartTogether
from bastion.features.together.refusals import TogetherRefusal
from bastion.features.together.views import AboutTogether
from bastion.services.solver.deal_stock import shipped
from bastion.services.solver.worker_pool import WorkerPool
from benchmarks.referee import Referee
from benchmarks.rig.report import Report
from data.storage import open_database

GAMES, MOST_TRIES = 200, 40
_SERVER = 1

Positions = defaultdict[Variant, list[Position]]


async def measure(report: Report) -> None:
    with TemporaryDirectory(prefix="bastion-bench-") as folder:
        referee = Referee(Path(folder))
        app = App(
            await open_database(Path(folder, "bastion.sqlite3")), WorkerPool(1), lambda: datetime.now(UTC)
        )
        app.book.par_budget = 0
        try:
            taken_back, tried_already, let_stand = await _play(app)
        finally:
            await app.close()
        for name, positions, expected in (
            ("Lives taken that it does not confirm", taken_back, Verdict.IMPOSSIBLE),
            ("Repeats refused that it does not confirm", tried_already, Verdict.IMPOSSIBLE),
            ("Moves let stand that it does not confirm", let_stand, Verdict.WINNABLE),
        ):
            rulings = [each for some in positions.values() for each in referee.judge("win", some)[0]]
            report.none(name, sum(each.verdict is not expected for each in rulings), len(rulings))


async def _play(app: App) -> tuple[Positions, Positions, Positions]:
    chance, ids = random.Random(21), count(10)
    taken_back, tried_already, let_stand = Positions(list), Positions(list), Positions(list)
    deals = {
        variant: [each.deal for each in shipped() if each.variant == variant and each.line]
        for variant in Variant
    }
    for variant in islice(cycle(Variant), GAMES):
        start = StartTogether("en", next(ids), variant, chance.choice(deals[variant]))
        board = await app.door.do(Player(next(ids), _SERVER), start)
        for _ in range(MOST_TRIES):
            move, lives = chance.choice(board.position.legal_moves()), cast(AboutTogether, board.about).lives
            after = collect(board.position.play(move))[0]
            try:
                board = await app.door.do(Player(next(ids), _SERVER), MakeMoves(board.id, str(move)))
            except Refusal as refusal:
                if refusal.code is not TogetherRefusal.TRIED_ALREADY:
                    raise
                tried_already[variant].append(after)
                continue
            if cast(AboutTogether, board.about).lives < lives:
                taken_back[variant].append(after)
            elif not after.is_won:
                let_stand[variant].append(after)
            if board.ending:
                break
    return taken_back, tried_already, let_stand
