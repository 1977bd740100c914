"""Whether numbered puzzles are true, by the referee."""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from bastion import Verdict
from bastion.engine.puzzles import Mistake, Puzzle, puzzle
from benchmarks.referee import Referee
from benchmarks.rig.report import Report

PUZZLES = 1_000


async def measure(report: Report) -> None:
    with ProcessPoolExecutor() as pool:
        made, seconds = zip(*pool.map(_timed, range(1, PUZZLES + 1)), strict=True)
    report.note("Making a puzzle", f"mean {mean(seconds):.2f} s, at most {max(seconds):.1f} s")
    report.note("Ideas", ", ".join(f"{idea} {n}" for idea, n in Counter(p.idea for p in made).most_common()))
    cards = [52 - each.position.cards_home for each in made]
    report.note("Cards on the table", f"{min(cards)} to {max(cards)}, median {median(cards):g}")
    with TemporaryDirectory() as folder:
        _truth(list(made), Referee(Path(folder)), report)


def _timed(number: int) -> tuple[Puzzle, float]:
    started = time.process_time()
    return puzzle(number), time.process_time() - started


def _truth(made: list[Puzzle], referee: Referee, report: Report) -> None:
    """A position that the referee cannot settle counts as a disagreement."""
    pars, _ = referee.judge("par", [each.position for each in made])
    wrong_pars = sum(each.par != ruling.moves for each, ruling in zip(made, pars, strict=True))
    report.none("Pars that the referee disputes", wrong_pars, len(made))
    firsts = [(each, move) for each in made for move in each.position.legal_moves()]
    rulings, _ = referee.judge("par", [each.position.play(move) for each, move in firsts])
    counts = Counter[str]()
    for (each, move), ruling in zip(firsts, rulings, strict=True):
        is_right = each.is_right(each.position, move)
        counts["moves"] += ruling.verdict is Verdict.UNKNOWN or is_right != (ruling.moves == each.par - 1)
        counts["right"] += is_right
        if not is_right and each.why_wrong(each.position, move).code is Mistake.LOSES:
            counts["said to lose"] += 1
            counts["losses"] += ruling.verdict is not Verdict.IMPOSSIBLE
    report.none("First moves whose judgement it disputes", counts["moves"], len(firsts))
    report.none("Moves said to lose that do not", counts["losses"], counts["said to lose"])
    report.note("First moves that are right", f"{counts['right'] / len(firsts):.0%}")
