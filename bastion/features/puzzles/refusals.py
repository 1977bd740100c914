"""Why this feature refuses a command. The values are labels in the metrics, so they never change."""

from enum import StrEnum


class PuzzleRefusal(StrEnum):
    NO_SUCH_PUZZLE = "no_such_puzzle"  # last
    PUZZLE_OVER = "puzzle_over"
    NOT_IN_A_PUZZLE = "not_in_a_puzzle"
    WOULD_BE_UNRATED = "would_be_unrated"  # waiting, number
    SOLUTION_LATER = "solution_later"
    NO_WEAK_IDEA = "no_weak_idea"
