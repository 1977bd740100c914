"""How hard a deal is for a player, judged by how a model player gets on with it.

The daily deal is chosen by its level, so any change to these numbers, to a game's cut-offs or to the order
of the solver's steps changes future dailies. The arithmetic is in whole numbers so that every machine agrees.
"""

from collections.abc import Iterator
from enum import StrEnum
from itertools import islice

from bastion.engine.position import Position
from bastion.engine.solver.bound import is_blocker
from bastion.engine.solver.layouts import Layout, SearchStep, lay_out, steps_from, take
from bastion.engine.solver.piles import TALLY_MASK, Pile


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


# The taps after which a player might give up. One limit would tell apart only the deals near it.
PATIENCES = (22, 32, 45, 64, 90, 128, 180, 256, 360, 512, 720, 1024)
_GAMES = 20
_NOISE = 8  # how much worse a move can look and still be chosen
_NOISE_BITS = 31


def ease(position: Position, *, seed: int = 1) -> float:
    """Rate from 0 to 1 how often the model player wins within a limit of taps, averaged over the limits."""
    won_after = [taps for taps in islice(model_games(position, seed), _GAMES) if taps is not None]
    return sum(taps <= patience for taps in won_after for patience in PATIENCES) / (_GAMES * len(PATIENCES))


def level(position: Position) -> int:
    """Rate a deal from 1, the easiest, to 7, the hardest. A deal that cannot be won is a 7."""
    measured = ease(position)
    return 1 + sum(measured < cut_off for cut_off in position.variant.rules.cut_offs)


def grade(level: int) -> Difficulty:
    if not 1 <= level <= 7:
        raise ValueError(f"A level is from 1 to 7, not {level!r}.")
    return Difficulty.EASY if level <= 2 else Difficulty.MEDIUM if level <= 5 else Difficulty.HARD


def model_games(position: Position, seed: int) -> Iterator[int | None]:
    """Play one position again and again. Yield the taps of each win, undos included, or None."""
    start, noise = lay_out(position, score_pile), random_numbers(seed)
    while True:
        yield _play(start, noise)


def _play(start: Layout, random_numbers: Iterator[int]) -> int | None:
    """Make the move that looks best, never one that repeats a position, and undo when there is none."""
    if not start[0]:
        return 0
    seen = {start[0]}
    choices = [steps_from(start)]  # for each position on the way here
    for taps in range(1, PATIENCES[-1] + 1):
        chosen, least = None, 0
        for step in choices[-1]:
            if step[0] not in seen:
                score = score_move(step, random_numbers)
                if chosen is None or score < least:
                    chosen, least = step, score
        if chosen is None:
            choices.pop()
            if not choices:
                break
        elif not chosen[0]:
            return taps
        else:
            seen.add(chosen[0])
            choices.append(steps_from(take(chosen)))
    return None


def score_move(step: SearchStep, random_numbers: Iterator[int]) -> int:
    """Score a move as the model player sees it, with some noise. Less is better."""
    return ((step[0] & TALLY_MASK) << _NOISE_BITS) + _NOISE * next(random_numbers)


def score_pile(pile: Pile) -> int:
    """Score a pile by the usual advice: keep places free, build in suit, and do not bury lower cards."""
    card, under = pile.top, pile.under
    if not under.top:
        return 6 if pile.in_cell else 9
    return 2 + 3 * (abs(card - under.top) != 1) + 3 * is_blocker(card, under.cards)


def random_numbers(seed: int) -> Iterator[int]:
    """Yield random numbers. Python does not promise that its own stay the same between versions."""
    while True:
        seed = (seed * 6364136223846793005 + 1442695040888963407) & 0xFFFF_FFFF_FFFF_FFFF
        yield seed >> (64 - _NOISE_BITS)
