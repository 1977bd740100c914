"""Whether puzzles are true, by the referee, and how many taps the Mini takes the model player."""

import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from bastion import Verdict
from bastion.engine.aids import collect
from bastion.engine.difficulty import random_numbers, score_move, score_pile
from bastion.engine.puzzles import Mistake, Puzzle, mini, puzzle
from bastion.engine.solver.layouts import lay_out, steps_from
from bastion.engine.solver.lines import move_of
from benchmarks.referee import Referee
from benchmarks.rig.report import Report

PUZZLES, WEEKS, GAMES_A_MINI = 1_000, 15, 20
_MONDAY = date(2027, 1, 4)
_MISSES_A_STEP = 3


async def measure(report: Report) -> None:
    days = [_MONDAY + timedelta(ahead) for ahead in range(7 * WEEKS)]
    with ProcessPoolExecutor() as pool:
        made, seconds = zip(*pool.map(_timed, range(1, PUZZLES + 1)), strict=True)
        minis = list(pool.map(mini, days))
    report.note("Making a puzzle", f"mean {mean(seconds):.2f} s, at most {max(seconds):.1f} s")
    report.note("Ideas", ", ".join(f"{idea} {n}" for idea, n in Counter(p.idea for p in made).most_common()))
    cards = [52 - each.position.cards_home for each in made]
    report.note("Cards on the table", f"{min(cards)} to {max(cards)}, median {median(cards):g}")
    with TemporaryDirectory() as folder:
        _truth(list(made), Referee(Path(folder)), report)
    _length(minis, report)


def model_taps(each: Puzzle, noise: Iterator[int]) -> int:
    """The model player tries what looks best, and never the same miss twice."""
    position, taps = each.position, 0
    while not position.is_won:
        steps = steps_from(lay_out(position, score_pile))  # with one empty cell and one empty column at most
        destinations = Counter(move_of(step).card for step in steps)
        for _ in range(_MISSES_A_STEP):
            steps.remove(chosen := min(steps, key=lambda step: score_move(step, noise)))
            move = move_of(chosen)
            taps += 1 if destinations[move.card] == 1 else 2
            if each.is_right(position, move):
                break
        else:
            move = each.right_move(position)
        position, _ = collect(position.play(move))
    return taps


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


def _length(minis: list[Puzzle], report: Report) -> None:
    noise = random_numbers(1)
    taps = [[model_taps(each, noise) for each in minis[day::7] * GAMES_A_MINI] for day in range(7)]
    every = [count for day in taps for count in day]
    report.compare("Median taps for a Mini, against the limit", median(every), 25, "taps", at_most=1)
    report.note("From Monday to Sunday", ", ".join(f"{median(day):g}" for day in taps))
    ratings = (median(each.rating for each in minis[day::7]) for day in range(7))
    report.note("Their median ratings", ", ".join(f"{rating:.0f}" for rating in ratings))
