"""Making a puzzle of the point where a game went wrong. A worker runs this."""

from collections.abc import Sequence

from bastion.engine.aids import collect
from bastion.engine.history import Step
from bastion.engine.moves import Move, Place
from bastion.engine.puzzles import Puzzle, puzzle_at

MOST_TRIED = 4


def puzzle_of_a_mistake(slips: Sequence[tuple[Step, Step]]) -> str:
    """From the last that makes one, each given with the step before it. Blank if none does."""
    for before, slip in reversed(slips):
        if (puzzle := puzzle_at(before.position)) and _strays(puzzle, slip.moves):
            return puzzle.write()
    return ""


def _strays(puzzle: Puzzle, moves: Sequence[Move]) -> bool:
    """A review only estimates waste, so the puzzle's proof has the last word."""
    position = puzzle.position
    for move in moves:
        if position.place_of(move.card) is not Place.HOME:
            if not puzzle.is_right(position, move):
                return True
            position = collect(position.play(move))[0]
    return False
