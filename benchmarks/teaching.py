"""Whether a Mini takes thought, whether its clues leave a puzzle, and whether the referee agrees with them.

The baseline is the last release, run from the repository's history: its own Minis, and its own words.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

from bastion import Move, Position, Verdict
from bastion.engine.puzzles import Cost, Proof, Puzzle, WrongMove, advise, judge_miss, teaching, walk_through
from bastion.engine.puzzles.minis import depth_of
from bastion.engine.puzzles.reasons import distinct_moves
from bastion.engine.puzzles.wins import Wins
from bastion.features.puzzles.views import Miss
from bastion.words.clues import miss_lines
from benchmarks.referee import Referee, Ruling
from benchmarks.rig import clue_readers
from benchmarks.rig.release import RELEASE, release_source
from benchmarks.rig.report import Report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the Minis here, for the next run")
    kept, report = parser.parse_args().keep, Report()
    with TemporaryDirectory() as temporary, release_source() as release:
        folder = kept or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        files = {name: folder.resolve() / f"{name}.txt" for name in ("now", RELEASE)}
        sources = {"now": Path(__file__).parents[1], RELEASE: release}
        played = {name: _play(sources[name], file) for name, file in files.items()}
        for name, file in files.items():
            _describe_minis(name, clue_readers.minis_in(file), report)
            _describe_play(name, played[name], report)
        model, guesser = played["now"]["model"], played["now"]["guesser"]
        report.compare("Three cards, against the guesser's median", 3, guesser["cards_left"], "", at_most=1)
        report.compare("Guesser by the second try, against the limit", guesser["second"], 55, "%", at_most=1)
        report.compare("Model needs the bot, against the limit", model["bot"], 10, "%", at_most=1)
        _check_claims(clue_readers.minis_in(files["now"]), Referee(Path(temporary)), report)
    sys.exit(bool(report.missed))


def _play(source: Path, minis: Path) -> Any:
    command = [sys.executable, clue_readers.__file__, str(minis)]
    environment = os.environ | {"PYTHONPATH": str(source)}
    return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def _describe_minis(name: str, minis: list[Puzzle], report: Report) -> None:
    ideas = Counter(each.idea for each in minis)
    report.note(f"Ideas, {name}", ", ".join(f"{idea} {count}" for idea, count in ideas.most_common()))
    most = max(max(Counter(each.idea for each in minis[at : at + 7]).values()) for at in range(len(minis)))
    monday = max(52 - each.position.cards_home for each in minis[::7])
    report.note("  One idea in seven days; Monday's cards", f"at most {most}; at most {monday}")
    runs = [len(walk_through(each)[-1].home) for each in minis]
    report.note("  Cards that the last move sends home", f"at least {min(runs)}, median {median(runs):g}")
    searches = ((each.par, Wins(each.position)) for each in minis)
    depths = [depth_of(wins.forks(wins.start, par, at_most=600)) for par, wins in searches]
    traps = (mean(depth.traps for depth in depths[weekday::7]) for weekday in range(7))
    report.note("  Mean traps, from Monday", ", ".join(f"{each:.1f}" for each in traps))
    report.note("  Ending in a clean-up of over two moves", str(sum(depth.clean_up > 2 for depth in depths)))


def _describe_play(name: str, played: Any, report: Report) -> None:
    for player, figures in played.items():
        report.note(
            f"  The {player}, {name}",
            "{tries:g} tries a Mini; first try {first:.1f}%, by the second {second:.1f}%, bot {bot:.1f}%; "
            "the first clue leaves {cards_left:g} cards of {cards_before:g}, "
            "and one on {singled_out:.1f}%".format(**figures),
        )


def _steps(minis: list[Puzzle]) -> Iterator[tuple[Puzzle, int, Position, list[Move]]]:
    """Yield each step of each solution, with the moves made before it and the moves that it allows."""
    for each in minis:
        for played, (position, *_) in enumerate(walk_through(each)):
            moves = [move for _, card in position.tops() for move in distinct_moves(position, card)]
            yield each, played, position, moves


def _check_claims(minis: list[Puzzle], referee: Referee, report: Report) -> None:
    steps = list(_steps(minis))
    reached = [position.play(move) for _, _, position, moves in steps for move in moves]
    rulings = iter(referee.judge("par", reached)[0])
    misses, seconds, false_costs, false_clues, misjudged = [], [], 0, 0, 0
    for each, played, position, moves in steps:
        ruled = {move: next(rulings) for move in moves}
        right = [move for move in moves if ruled[move].moves == each.par - played - 1]
        misjudged += right != [move for move in moves if each.is_right(position, move)]
        for move in (move for move in moves if not each.is_right(position, move)):
            for remembered in (judge_miss, advise, teaching._plainest_win):
                remembered.cache_clear()
            started = time.process_time()
            misses.append(wrong := judge_miss(each, position, move))
            seconds.append(time.process_time() - started)
            false_costs += not _cost_holds(wrong.cost, played + 1, ruled[move])
            false_clues += not _clues_hold(wrong, right)
    milliseconds = f"median {median(seconds) * 1000:.1f} ms, at most {max(seconds) * 1000:.0f} ms"
    report.note("CPU for a miss, with nothing remembered", milliseconds)
    for name, kinds in (
        ("Proofs", [wrong.cost.proof for wrong in misses]),
        ("What is spoiled", [wrong.spoiled and wrong.spoiled.damage for wrong in misses]),
        ("Nudges", [wrong.nudge and wrong.nudge.trait for wrong in misses]),
    ):
        report.note(name, ", ".join(f"{kind or 'none'} {n}" for kind, n in Counter(kinds).most_common()))
    report.none("Steps whose right moves the referee disputes", misjudged, len(steps))
    report.none("Costs that the referee disputes", false_costs, len(misses))
    report.none("Clues that the referee disputes", false_clues, len(misses))


def _cost_holds(cost: Cost, played: int, ruling: Ruling) -> bool:
    """Tell whether the referee confirms a cost. A position that it cannot settle counts as a dispute."""
    if ruling.moves is None or cost.moves is None:
        return ruling.verdict is Verdict.IMPOSSIBLE and cost.proof in (Proof.LOST, Proof.AT_LEAST)
    whole = played + ruling.moves
    return cost.moves == whole if cost.proof is Proof.EXACT else cost.moves <= whole


def _clues_hold(wrong: WrongMove, right: list[Move]) -> bool:
    """Tell whether the first clue and its picture keep all of the referee's moves, and the second one."""
    first, second = ("\n".join(miss_lines(Miss(wrong, number, wrong.nudge))) for number in (1, 2))
    dimmed = wrong.nudge.ruled_out(wrong.position) if wrong.nudge else frozenset()
    return (
        clue_readers.obeying(first, wrong.position, right) == right
        and dimmed.isdisjoint(move.card for move in right)
        and bool(clue_readers.obeying(second, wrong.position, right))
    )


if __name__ == "__main__":
    main()
