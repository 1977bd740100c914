"""Make again the files that spare a fresh install its first searches: `python -m benchmarks.shipped`."""

from pathlib import Path

from bastion.engine.puzzles import puzzle
from bastion.engine.puzzles.series import STARTER

PUZZLES = 210


def main() -> None:
    Path(str(STARTER)).write_text("".join(f"{puzzle(number + 1).write()}\n" for number in range(PUZZLES)))


if __name__ == "__main__":
    main()
