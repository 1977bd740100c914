"""Show that the levels and grades differ, on deals and random numbers that did not set their cut-offs."""

import argparse
import time
from collections.abc import Iterator
from itertools import count, islice
from statistics import correlation, mean, median, stdev
from typing import NamedTuple

from bastion import Effort, Position, Variant, Verdict, deal, solve
from bastion.engine.difficulty import PATIENCES, Difficulty, ease, grade, level, model_games
from bastion.engine.moves import count_moves

CUT_OFF_DEALS_FROM, CUT_OFF_SAMPLE = 10_001, 1_400
HELD_OUT_DEALS_FROM = 2_000_001
FRESH_GAMES, PATIENCE = 20, 128


class Rated(NamedTuple):
    level: int
    seconds: float
    wins: float  # the share of fresh games won within PATIENCE taps
    taps: float  # their median, where a game that was given up counts as the longest patience
    moves: int  # the `short` line: par, or very near it


def winnable_deals(game: Variant, first: int) -> Iterator[tuple[int, Position]]:
    for number in count(first):
        position = deal(number, game)
        if solve(position).verdict is Verdict.WINNABLE:
            yield number, position


def rate(number: int, position: Position) -> Rated:
    started = time.process_time()
    its_level = level(position)
    seconds = time.process_time() - started
    games = islice(model_games(position, seed=number), FRESH_GAMES)
    taps = [PATIENCES[-1] if won_after is None else won_after for won_after in games]
    moves = count_moves(solve(position, Effort.SHORT).moves)
    return Rated(its_level, seconds, mean(game <= PATIENCE for game in taps), median(taps), moves)


def print_row(name: str, group: list[Rated], total: int) -> None:
    if len(group) < 2:
        print(f"  {name:8} too few deals")
        return
    wins = [rated.wins for rated in group]
    margin = 1.96 * stdev(wins) / len(wins) ** 0.5
    print(
        f"  {name:8} {len(group) / total:5.0%}  {mean(wins):8.0%} ± {margin:3.0%}"
        f"  {median(rated.taps for rated in group):11.0f}  {mean(rated.moves for rated in group):10.1f}"
    )


def compare_levels(game: Variant, deals: int) -> None:
    sample = [rate(*found) for found in islice(winnable_deals(game, HELD_OUT_DEALS_FROM), deals)]
    print(f"{game}: {deals} winnable deals from {HELD_OUT_DEALS_FROM:,}")
    print(f"  {'':8} share  won in {PATIENCE} taps  median taps  short line")
    for its_level in range(1, 8):
        print_row(f"level {its_level}", [rated for rated in sample if rated.level == its_level], deals)
    for its_grade in Difficulty:
        print_row(its_grade, [rated for rated in sample if grade(rated.level) is its_grade], deals)
    agreement = correlation([rated.level for rated in sample], [rated.moves for rated in sample])
    print(f"  correlation of level with the short line: {agreement:.2f}")
    seconds = [rated.seconds for rated in sample]
    print(f"  CPU time to rate a deal: mean {mean(seconds) * 1e3:.0f} ms, most {max(seconds) * 1e3:.0f} ms")


def print_cut_offs(game: Variant) -> None:
    deals = islice(winnable_deals(game, CUT_OFF_DEALS_FROM), CUT_OFF_SAMPLE)
    eases = sorted((ease(position) for _, position in deals), reverse=True)
    # Just under the measured value, so that rounding cannot move a deal across.
    print(game, tuple(round(eases[CUT_OFF_SAMPLE * seventh // 7] - 0.002, 3) for seventh in range(1, 7)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=280, help="winnable deals of each game")
    parser.add_argument("--cut-offs", action="store_true", help="work out the cut-offs instead")
    parser.add_argument("--game", type=Variant, choices=list(Variant), help="only this game")
    options = parser.parse_args()
    for game in [options.game] if options.game else Variant:
        if options.cut_offs:
            print_cut_offs(game)
        else:
            compare_levels(game, options.deals)


if __name__ == "__main__":
    main()
