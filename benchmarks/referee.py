"""Build and call referee.cpp, a plain search that shares no code with the solver."""

import resource
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from bastion import Position, Verdict

_SOURCE = Path(__file__).with_suffix(".cpp")


class Ruling(NamedTuple):
    verdict: Verdict
    moves: int | None  # without the moves home; par when the mode is "par"


class Referee:
    def __init__(self, build_folder: Path) -> None:
        compiler = shutil.which("c++") or shutil.which("g++") or shutil.which("clang++")
        if compiler is None:
            raise SystemExit("The referee needs a C++17 compiler: c++, g++ or clang++.")
        self._program = build_folder / "referee"
        subprocess.run([compiler, "-O2", "-std=c++17", "-o", self._program, _SOURCE], check=True)

    def judge(
        self, mode: Literal["win", "par"], positions: Sequence[Position], limit: int = 5_000_000
    ) -> tuple[list[Ruling], float]:
        """A ruling on each of some positions of one game, and the CPU seconds that they took in all."""
        rules = positions[0].variant.rules
        game = f"{rules.cells},{rules.dealt_to_cells}"
        started = _children_seconds()
        output = subprocess.run(
            [self._program, mode, game, "-", str(len(positions)), str(limit)],
            input="\n".join(map(_write, positions)),
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        return [_read(line) for line in output.splitlines()], _children_seconds() - started


def _write(position: Position) -> str:
    columns = str(position).split()[:10]
    return " ".join([*columns, "".join(str(card) for card in position.cells if card) or "-"])


def _read(line: str) -> Ruling:
    _, verdict, _, moves = line.split()
    return Ruling(Verdict(verdict), int(moves) - 52 if verdict == Verdict.WINNABLE else None)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
