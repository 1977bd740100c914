"""Make again the files that spare a fresh install its first searches. Each takes a few minutes."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from bastion import Effort, Variant, puzzle
from bastion.engine.puzzles.series import STARTER
from bastion.engine.solver import BUDGETS
from bastion.services.solver.deal_stock import SHIPPED, stocked
from bastion.services.solver.searches import for_the_stock

PUZZLES = 210
WINNABLE_DEALS = {Variant.BASTION: 180, Variant.FORTRESS: 40, Variant.TEN_BY_ONE: 40}


def puzzles() -> Iterator[str]:
    return (puzzle(number + 1).write() for number in range(PUZZLES))


def stock() -> Iterator[str]:
    for game, rounds in WINNABLE_DEALS.items():
        for _ in range(rounds):
            for settled in for_the_stock(game, BUDGETS[Effort.SHORTEST]):
                yield "\t".join("" if value is None else str(value) for value in stocked(game, *settled))


def main() -> None:
    files = {"puzzles": (STARTER, puzzles), "stock": (SHIPPED, stock)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.shipped", description=__doc__)
    parser.add_argument("file", choices=files)
    path, lines = files[parser.parse_args().file]
    Path(str(path)).write_text("".join(f"{line}\n" for line in lines()), "ascii")


if __name__ == "__main__":
    main()
