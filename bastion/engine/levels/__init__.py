"""The Journey's hundred levels, read from a file that `python -m benchmarks.make_levels` writes."""

import json
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from bastion.engine.moves import Move, read_line
from bastion.engine.position import Position
from bastion.engine.puzzles import Idea

LAST_LEVEL, LEVELS_A_CHAPTER = 100, 10
# What each chapter teaches. The first has the basics, and the last whole deals.
CHAPTER_IDEAS = (
    None,
    Idea.SAVE_A_PLACE,
    Idea.REVERSE_A_RUN,
    Idea.EMPTY_A_COLUMN,
    Idea.FREE_A_CELL,
    Idea.START_A_RUN,
    Idea.UNCOVER_A_NEIGHBOUR,
    Idea.BUILD_UPWARD,
    Idea.UNTANGLE_SUITS,
    None,
)
CHAPTERS = range(1, len(CHAPTER_IDEAS) + 1)
LEVELS_FILE = files(__package__) / "levels.jsonl"
EXAMPLES_FILE = files(__package__) / "examples.jsonl"


@dataclass(frozen=True, slots=True)
class Level:
    number: int
    position: Position
    par: int
    ideas: tuple[Idea, ...]  # every shortest win uses each of these
    solution: tuple[Move, ...] = field(repr=False)  # one shortest win, with its moves home
    puzzle: str = field(repr=False)  # in the first chapter, whose moves are judged: as `Puzzle.write` gives

    @property
    def chapter(self) -> int:
        return chapter_of(self.number)


class Example(NamedTuple):
    """The few moves that open a chapter, to show its idea on a board that is no level."""

    position: Position
    solution: tuple[Move, ...]


def level(number: int) -> Level:
    """Return level 1 to 100 of the Journey."""
    if isinstance(number, bool) or not isinstance(number, int) or not 1 <= number <= LAST_LEVEL:
        raise ValueError(f"A level is a whole number from 1 to {LAST_LEVEL}.")
    return _levels()[number]


def example(chapter: int) -> Example:
    """Return the example of any chapter but the first."""
    return _examples()[chapter]


def chapter_of(number: int) -> int:
    return (number - 1) // LEVELS_A_CHAPTER + 1


def levels_in(chapter: int) -> range:
    return range((chapter - 1) * LEVELS_A_CHAPTER + 1, chapter * LEVELS_A_CHAPTER + 1)


@cache
def _levels() -> dict[int, Level]:
    return {
        row["number"]: Level(
            row["number"],
            Position.parse(row["position"]),
            row["par"],
            tuple(map(Idea, row["ideas"])),
            read_line(row["solution"]),
            row.get("puzzle", ""),
        )
        for row in read_rows(LEVELS_FILE.read_text("ascii"))
    }


@cache
def _examples() -> dict[int, Example]:
    return {
        row["number"]: Example(Position.parse(row["position"]), read_line(row["solution"]))
        for row in read_rows(EXAMPLES_FILE.read_text("ascii"))
    }


def read_rows(text: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in text.splitlines()]
