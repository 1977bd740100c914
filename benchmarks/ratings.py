"""Whether puzzle ratings put simulated players of known strength in the right order."""

import random
from datetime import UTC, datetime
from statistics import correlation

from bastion.app import App
from bastion.core.commands.moves import MakeMoves
from bastion.core.door import Door
from bastion.core.player import Player
from bastion.engine.puzzles import Puzzle
from bastion.features.puzzles.commands import OpenPuzzle, SeePuzzleRecord
from bastion.features.puzzles.views import AboutPuzzle
from bastion.services.solver.worker_pool import WorkerPool
from benchmarks.rig.report import Report
from data.storage import open_database
from tests.support import databases

PLAYERS, PUZZLES_EACH = 100, 30
# Strengths are spread about as on a chess site, and a puzzle's true difficulty is not quite its estimate.
_MEAN_STRENGTH, _SPREAD, _ERROR_OF_ESTIMATES = 1400, 300, 200


async def measure(report: Report) -> None:
    """Through the door, with the real choice of puzzles, and with the puzzles' own ratings moving too."""
    chance = random.Random(10)
    strengths = {Player(number + 1): chance.gauss(_MEAN_STRENGTH, _SPREAD) for number in range(PLAYERS)}
    with databases.temporary() as database:
        app = App(await open_database(database), WorkerPool(1), lambda: datetime.now(UTC))
        try:
            play = app.door
            for _ in range(PUZZLES_EACH):
                for player, strength in strengths.items():
                    await _try_the_next(app, play, player, strength, chance)
            ratings = [(await play.do(player, SeePuzzleRecord())).ratings[-1] for player in strengths]
        finally:
            await app.close()
    agreement = correlation(_ranks(list(strengths.values())), _ranks(ratings))
    report.note(
        f"Rank correlation after {PUZZLES_EACH} puzzles each", f"{agreement:.2f}, of {PLAYERS} players"
    )
    report.none("Under the target of 0.8", agreement < 0.8, 1)


async def _try_the_next(app: App, play: Door, player: Player, strength: float, chance: random.Random) -> None:
    board = await play.do(player, OpenPuzzle())
    assert isinstance(board.about, AboutPuzzle) and board.about.number
    puzzle = Puzzle.read(await app.services.puzzle_stock.stored(board.about.number) or "")
    difficulty = random.Random(board.about.number).gauss(puzzle.rating, _ERROR_OF_ESTIMATES)
    if chance.random() < 1 / (1 + 10 ** ((difficulty - strength) / 400)):
        moves = puzzle.solution()
    else:
        moves = [move for move in board.position.legal_moves() if not puzzle.is_right(board.position, move)][
            :1
        ]
    await play.do(player, MakeMoves(board.id, ", ".join(map(str, moves))))


def _ranks(values: list[float] | list[int]) -> list[int]:
    ordered = sorted(values)
    return [ordered.index(value) for value in values]
