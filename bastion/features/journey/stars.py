"""How many stars a win earns."""

from math import ceil

from bastion.features.puzzles.views import MISSES_A_STEP, Steps


def most_moves_for_two(par: int) -> int:
    return par + max(2, ceil(par / 4))


def stars_for_moves(moves: int, par: int, *, is_helped: bool) -> int:
    if moves > most_moves_for_two(par):
        return 1
    return 2 if moves > par or is_helped else 3


def stars_for_steps(steps: Steps) -> int:
    """A judged win always takes par. A miss brings a clue, so it counts as help."""
    if max(steps.misses) >= MISSES_A_STEP:
        return 1
    return 2 if any(steps.misses) or steps.hinted else 3
