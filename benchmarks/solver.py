"""Measure the solver against its targets, beside the referee, on deals that it was not tuned on.

Times are CPU times. The exit status is 1 if a target is missed.
"""

import argparse
import csv
import random
import resource
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from statistics import mean, median

from bastion import Effort, Position, Solution, Variant, Verdict, deal, solve
from bastion.engine.aids import collect
from bastion.engine.moves import Move, count_moves
from bastion.engine.outlook import has_no_way_forward
from bastion.services.solver.plan_shortener import MOST_POSITIONS, SWEEP_WIDTHS, rest_of, shorter_rest
from bastion.services.solver.searches import shortened
from benchmarks.referee import Referee

REFERENCE = Path(__file__).parent.parent / "tests" / "reference" / "deals.csv"
REFEREE_PAR_LIMIT = 100_000  # its plain bound needs minutes and gigabytes for the hardest deals
PARTS = ("quick", "par", "hints", "reference", "outlook")
HINTED_POSITIONS = 300
SECONDS_BETWEEN_HINTS = 1.0


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def at_most(self, name: str, value: float, target: float) -> None:
        self.missed += value > target
        print(f"  {name:44} {value:8.4g}   target {target:<5g} {'MISSED' if value > target else 'ok'}")


def solve_all(positions: Sequence[Position], effort: Effort) -> tuple[list[Solution], list[float]]:
    """Each solution and its time. Every line is replayed under the rules, off the clock."""
    solutions, seconds = [], []
    for position in positions:
        started = time.process_time()
        solution = solve(position, effort)
        seconds.append(time.process_time() - started)
        if solution.verdict is Verdict.WINNABLE and not position.play_all(solution.moves).is_won:
            raise SystemExit(f"The {effort} line does not win {position}.")
        solutions.append(solution)
    return solutions, seconds


def played(position: Position, chance: random.Random, *, sensibly: bool) -> list[Position]:
    """The positions of one game of up to 80 moves, none of them twice."""

    def appeal(after: Position) -> float:
        gains = after.cards_home + len(after.empty_columns) + 0.7 * len(after.empty_cells)
        return chance.random() + gains * sensibly

    game = [collect(position)[0]]
    while len(game) <= 80:
        reached = (collect(game[-1].play(move))[0] for move in game[-1].legal_moves())
        if not (fresh := [after for after in reached if after not in game]):
            break
        game.append(max(fresh, key=appeal))
    return game


def games(game: Variant, first: int) -> Iterator[list[Position]]:
    """Random and sensible play by turns."""
    chance = random.Random(first)
    return (played(deal(number, game), chance, sensibly=number % 2 == 0) for number in count(first))


def mid_game(game: Variant, first: int, how_many: int) -> list[Position]:
    chance = random.Random(first)
    moved = (positions[1:] for positions in games(game, first) if len(positions) > 1)
    return [chance.choice(positions) for positions in islice(moved, how_many)]


def deals(game: Variant, first: int, how_many: int) -> list[Position]:
    return [deal(number, game) for number in range(first, first + how_many)]


def wilson_interval(hits: int, trials: int, z: float = 1.96) -> tuple[float, float]:
    centre = (hits + z * z / 2) / (trials + z * z)
    reach = z * (hits * (trials - hits) / trials + z * z / 4) ** 0.5 / (trials + z * z)
    return centre - reach, centre + reach


def measure_quick(name: str, positions: list[Position], referee: Referee, report: Report) -> None:
    rulings, referee_seconds = referee.judge("win", positions)
    solutions, seconds = solve_all(positions, Effort.QUICK)
    verdicts = [solution.verdict for solution in solutions]
    wins = verdicts.count(Verdict.WINNABLE)
    low, high = wilson_interval(wins, len(positions))
    print(f"quick, {len(positions):,} {name}: {sum(seconds):.1f} s, referee {referee_seconds:.1f} s")
    print(f"  winnable {wins / len(positions):.1%} (95% interval {low:.1%} to {high:.1%})")
    print(f"  at most {max(s.positions for s in solutions):,} positions and {max(seconds):.2f} s")
    report.at_most("unknown", verdicts.count(Verdict.UNKNOWN), 0)
    report.at_most(
        "disagreements", sum(v is not r.verdict for v, r in zip(verdicts, rulings, strict=True)), 0
    )
    report.at_most("time / the referee's", sum(seconds) / referee_seconds, 5)


def measure_par(name: str, positions: list[Position], referee: Referee, report: Report) -> None:
    rulings, referee_seconds = referee.judge("win", positions)
    short, short_seconds = solve_all(positions, Effort.SHORT)
    print(f"short, {len(positions):,} {name}: {sum(short_seconds):.1f} s, referee {referee_seconds:.2f} s")
    report.at_most(
        "disagreements", sum(s.verdict is not r.verdict for s, r in zip(short, rulings, strict=True)), 0
    )
    report.at_most("time / the referee's", sum(short_seconds) / referee_seconds, 100)
    # A game that auto-collect wins alone has a par of 0, and no ratio.
    winnable = [at for at, solution in enumerate(short) if count_moves(solution.moves)]
    if not winnable:
        return
    shortest, seconds = solve_all([positions[at] for at in winnable], Effort.SHORTEST)
    pars = {at: count_moves(s.moves) for at, s in zip(winnable, shortest, strict=True) if s.is_shortest}
    ratios = [count_moves(short[at].moves) / par for at, par in pars.items()]
    report.at_most("mean line / par", mean(ratios), 1.15)
    report.at_most("longest line / par", max(ratios), 1.5)
    print(f"  exactly par {ratios.count(1) / len(ratios):.0%}, at most {max(short_seconds):.2f} s")

    print(f"shortest, the {len(winnable):,} winnable: median par {median(pars.values()):g}")
    print(f"  median {median(seconds):.2f} s, mean {mean(seconds):.2f} s, at most {max(seconds):.1f} s")
    report.at_most("share unproven", 1 - len(pars) / len(winnable), 0.2)
    proofs, _ = referee.judge("par", [positions[at] for at in pars], REFEREE_PAR_LIMIT)
    same = [par == proof.moves for par, proof in zip(pars.values(), proofs, strict=True) if proof.moves]
    report.at_most(f"disagreements with the referee's {len(same)} pars", same.count(False), 0)
    report.at_most("peak MB of this process so far", peak_megabytes(), 300)


def moves_by_hints(position: Position, line: tuple[Move, ...], par: int) -> int:
    """Follow the hints to the win. Between two of them, the shortener has a second of CPU time.

    A sweep that overruns is charged to the next seconds, and its line is used only if it still fits the plan.
    """
    played, hinted_at = 0, set[int]()
    busy, late = 0.0, None
    while played + count_moves(line) > par and line:
        hinted_at.add(hash(position))
        widths, is_shortest = list(SWEEP_WIDTHS), False
        while busy <= SECONDS_BETWEEN_HINTS:
            if late:
                line = shorter_rest(rest_of(*late, position), position, line, hinted_at) or line
            if is_shortest or not widths:
                busy, late = SECONDS_BETWEEN_HINTS, None
                break
            started = time.process_time()
            found, is_shortest = shortened(position, line, widths.pop(0), MOST_POSITIONS)
            busy, late = busy + time.process_time() - started, (position, found)
        busy -= SECONDS_BETWEEN_HINTS
        after = collect(position.play(line[0]))[0]
        position, line, played = after, rest_of(position, line, after) or (), played + 1
    return played + count_moves(line)


def measure_hints(first: int, report: Report) -> None:
    """Only a position that can be won, and whose par is proven, has a ratio."""
    at_once: list[float] = []
    followed: list[float] = []
    seconds = 0.0
    for position in mid_game(Variant.BASTION, first, 3 * HINTED_POSITIONS):
        (hint,), (spent,) = solve_all([position], Effort.SHORT)
        if not count_moves(hint.moves):
            continue
        best = hint if hint.is_shortest else solve(position, Effort.SHORTEST)
        if best.is_shortest:
            par = count_moves(best.moves)
            at_once.append(count_moves(hint.moves) / par)
            followed.append(moves_by_hints(position, hint.moves, par) / par)
            seconds += spent
        if len(followed) == HINTED_POSITIONS:
            break
    print(f"hints, {len(followed)} mid-games: the first answers took {seconds:.1f} s")
    for name, ratios in (("first answer", at_once), ("followed to the win", followed)):
        exact = ratios.count(1) / len(ratios)
        print(f"  {name}: mean {mean(ratios):.4f}, longest {max(ratios):.3f}, exactly par {exact:.1%}")
    report.at_most("mean moves / par", mean(followed), 1.01)
    report.at_most("most moves / par", max(followed), 1.08)


def peak_megabytes() -> float:
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    # On Linux, getrusage starts from the peak of whichever process launched this one.
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 2**10


def measure_reference(report: Report) -> None:
    with REFERENCE.open() as rows:
        pars = {
            int(row["deal"]): int(row["bastion_par"]) for row in csv.DictReader(rows) if row["bastion_par"]
        }
    solutions, seconds = solve_all([deal(number) for number in pars], Effort.SHORTEST)
    same = [
        count_moves(s.moves) == par for s, par in zip(solutions, pars.values(), strict=True) if s.is_shortest
    ]
    print(f"shortest, the {len(pars)} pars of {REFERENCE.name}: {sum(seconds):.1f} s")
    report.at_most("share unproven", 1 - len(same) / len(pars), 0.2)
    report.at_most("disagreements", same.count(False), 0)


def is_dead_end(position: Position) -> bool:
    """The truth that `has_no_way_forward` is after, straight from the rules and with no budget."""
    seen, waiting = {position}, [position]
    for here in waiting:
        moves = here.legal_moves()
        if any(move.goes_home for move in moves):
            return False
        fresh = {here.with_card_moved(*move) for move in moves} - seen
        seen |= fresh
        waiting += fresh
    return not position.is_won


def measure_outlook(game: Variant, first: int, how_many: int, report: Report) -> None:
    microseconds, dead_ends, missed, false_alarms = [], 0, 0, 0
    for positions in islice(games(game, first), how_many):
        is_alive = False
        # Backwards, since a position is alive if the game went on to send a card home.
        for position in reversed(positions):
            started = time.process_time()
            said = has_no_way_forward(position)
            microseconds.append((time.process_time() - started) * 1e6)
            is_alive = is_alive or position.cards_home < positions[-1].cards_home
            is_dead = not is_alive and is_dead_end(position)
            is_alive = not is_dead
            dead_ends += is_dead
            missed += is_dead and not said
            false_alarms += said and not is_dead
    microseconds.sort()
    print(f"outlook, {len(microseconds):,} positions of {how_many:,} {game} games: {dead_ends:,} dead ends")
    print(
        f"  median {median(microseconds):.0f} µs, mean {mean(microseconds):.0f} µs,"
        f" 99% within {microseconds[len(microseconds) * 99 // 100]:.0f} µs, at most {microseconds[-1]:.0f} µs"
    )
    print(f"  missed {missed} ({missed / max(dead_ends, 1):.2%})")
    report.at_most("false alarms", false_alarms, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1_000_001, help="the first deal number")
    parser.add_argument("--deals", type=int, default=10_000, help="deals of each game for quick")
    parser.add_argument(
        "--par-deals", type=int, default=100, help="deals of each game for short and shortest"
    )
    parser.add_argument("--games", type=int, default=1_000, help="games played, for mid-game and the outlook")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS, help="the parts to run")
    options = parser.parse_args()
    first, report = options.first, Report()
    with tempfile.TemporaryDirectory() as folder:
        referee = Referee(Path(folder))
        for game in Variant:
            if "quick" in options.only:
                measure_quick(f"{game} deals", deals(game, first, options.deals), referee, report)
                measure_quick(f"{game} mid-games", mid_game(game, first, options.games), referee, report)
            if "par" in options.only:
                measure_par(f"{game} deals", deals(game, first, options.par_deals), referee, report)
                measure_par(f"{game} mid-games", mid_game(game, first, options.par_deals), referee, report)
            if "outlook" in options.only:
                measure_outlook(game, first, options.games, report)
    if "hints" in options.only:
        measure_hints(first, report)
    if "reference" in options.only:
        measure_reference(report)
    sys.exit(f"Targets missed: {report.missed}" if report.missed else 0)


if __name__ == "__main__":
    main()
