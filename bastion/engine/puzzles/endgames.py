"""Where puzzles come from: the ends of games that a hasty player wins.

Every puzzle's number rests on this file, so nothing that it decides may ever change. It borrows only the
rules from the solver, and does not depend on the order in which the solver lists moves.
"""

from hashlib import blake2b

from bastion.engine.deals import deal
from bastion.engine.solver.bound import is_blocker
from bastion.engine.solver.layouts import Layout, SearchStep, lay_out, steps_from, take
from bastion.engine.solver.piles import TALLY_MASK, Pile

_MOST_TURNS = 250
_UNTIDINESS_BITS = 12
_UNTIDINESS_MASK = (1 << _UNTIDINESS_BITS) - 1
_NOISE_A_POINT = 64  # a whim is a byte, so a move can look four points worse and still be chosen


def won_game(number: int) -> list[Layout]:
    """Return the positions on the way to a win of a deal, or none if the player gives up first."""
    game = [lay_out(deal(number), _untidiness)]
    seen, choices = {game[0][0]}, [steps_from(game[0])]
    for turn in range(_MOST_TURNS):
        if fresh := [step for step in choices[-1] if step[0] not in seen]:
            noise = blake2b(f"{number} {turn}".encode()).digest()
            _, chosen = min((_score(step, noise), step) for step in fresh)
            if not chosen[0]:
                return game
            seen.add(chosen[0])
            game.append(take(chosen))
            choices.append(steps_from(game[-1]))
        elif len(game) > 1:
            del game[-1], choices[-1]
        else:
            break
    return []


def blockers_in(layout: Layout) -> int:
    """Find the blockers in a position that `won_game` gave."""
    return (layout[0] & TALLY_MASK) >> _UNTIDINESS_BITS


def card_and_base(step: SearchStep) -> tuple[int, int]:
    """Return what a step moves, and onto what. Empty places take two numbers that no card has."""
    _, (_, piles, _, _), origin, target = step
    return piles[origin].top, piles[target].top or 14 + piles[target].in_cell


def _score(step: SearchStep, noise: bytes) -> tuple[int, int, int]:
    """Score a step by its looks. Lower is better, and no two steps tie."""
    card, base = card_and_base(step)
    return (step[0] & _UNTIDINESS_MASK) * _NOISE_A_POINT + (noise[card] ^ noise[base]), card, base


def _untidiness(pile: Pile) -> int:
    """The player cares little for free places, which leaves the cramped endings that make good puzzles."""
    card, under = pile.top, pile.under
    if not under.top:
        return 2
    blocks = is_blocker(card, under.cards)
    return 2 + (abs(card - under.top) != 1) + 8 * blocks + (blocks << _UNTIDINESS_BITS)
