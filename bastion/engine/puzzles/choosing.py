"""Which positions are worth solving. Every puzzle's number rests on this file: none of it may change."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from bastion.engine.deals import LAST_DEAL
from bastion.engine.puzzles.endgames import blockers_in, card_and_base, won_game
from bastion.engine.puzzles.ideas import Idea, needed_idea
from bastion.engine.puzzles.wins import Fork, TooLarge, Wins
from bastion.engine.solver.layouts import Layout, SearchStep, steps_from, take
from bastion.engine.solver.lines import position_of
from bastion.engine.solver.piles import Pile

_MOST_FREE_PLACES = 2  # with more, nearly any card that is in the way can go nearly anywhere
_MOST_RIGHT_FIRST_MOVES = 2
_LEAST_WRONG_FOR_EACH_RIGHT = 3
_FORKS_A_MOVE = 6  # more would mean that the order of the moves hardly matters
_DEALS_FOR_EACH_EXTRA_CARD = 5
_MOST_TOO_FAR = 2
_MOST_OTHER_MOVES = 3  # beyond one for each blocker; more are slow to prove, and hard to see


class Recipe(NamedTuple):
    seed: str
    par: int
    ideas: tuple[Idea, ...]  # any of these
    most_cards: int  # eased as deals go by, since some ideas are rare on a small table


class Choice(NamedTuple):
    deal: int
    before: Layout  # a move before the puzzle; it remembers the moves since the deal
    forks: list[Fork]


def drawn(seed: str, choices: int) -> int:
    """Return a number below `choices`. Python does not promise that its own random numbers stay the same."""
    return int.from_bytes(sha256(seed.encode()).digest()[:8]) % choices


def choose(recipe: Recipe) -> Choice:
    """Return the first position that suits a recipe, in the games that its seed leads to."""
    deals = ((attempt, drawn(f"{recipe.seed} {attempt}", LAST_DEAL) + 1) for attempt in count())
    return next(
        Choice(number, layout, forks)
        for attempt, number in deals
        for layout, forks in endings(
            number, recipe.par, recipe.most_cards + attempt // _DEALS_FOR_EACH_EXTRA_CARD
        )
        if needed_idea(forks) in recipe.ideas and not is_obvious(forks)
    )


def _sets_a_trap(start: Fork) -> bool:
    """Tell whether few first moves are right, and a wrong one is tempting."""
    if len(start.right) > min(_MOST_RIGHT_FIRST_MOVES, len(start.wrong) // _LEAST_WRONG_FOR_EACH_RIGHT):
        return False
    obvious = _obvious_steps(start)
    return any(step in obvious or sends_home(step) for step in start.wrong)


def is_obvious(forks: list[Fork]) -> bool:
    """Tell whether tapping an obvious card each time can win in par."""
    reached = {forks[0]}
    for fork in forks[:-1]:
        if fork in reached:
            reached.update(after_obvious_taps(fork))
    return forks[-1] in reached


def after_obvious_taps(fork: Fork) -> list[Fork]:
    """List where the obvious taps lead, of those that are right."""
    obvious = _obvious_steps(fork)
    return [after for step, after in fork.right if step in obvious]


def sends_home(step: SearchStep) -> int:
    return cards_in_play(step[1]) - cards_in_play(take(step))


def cards_in_play(layout: Layout) -> int:
    return sum(pile.cards for pile in layout[1]).bit_count()


def endings(number: int, par: int, most_cards: int) -> Iterator[tuple[Layout, list[Fork]]]:
    """Return cramped positions of one par, each a move away from a won game, from its end backwards."""
    too_far = 0
    for layout in won_game(number)[1 - par :: -1]:
        if too_far == _MOST_TOO_FAR or cards_in_play(layout) > most_cards:
            return
        if (
            not -1 <= par - blockers_in(layout) <= _MOST_OTHER_MOVES
            or free_places(layout) > _MOST_FREE_PLACES + 1
        ):
            continue
        wins = Wins(position_of(layout))
        to_go = wins.par(wins.start, at_most=par + 1)
        too_far += to_go is None
        if to_go is None or to_go < par - 1:
            continue
        for after in map(take, sorted(steps_from(wins.start), key=card_and_base)):
            if free_places(after) > _MOST_FREE_PLACES or wins.par(after, par) != par:
                continue
            if _sets_a_trap(wins.fork(after, par)):
                with suppress(TooLarge):
                    yield layout, wins.forks(after, par, at_most=_FORKS_A_MOVE * par)


def free_places(layout: Layout) -> int:
    return sum(not pile.top for pile in layout[1])


def _obvious_steps(fork: Fork) -> list[SearchStep]:
    """Return the taps that send most cards home, or else that dig for the nearest card that could go."""
    _, piles, wanted, _ = fork.layout
    taps: dict[int, SearchStep] = {}
    steps = [*fork.wrong, *(step for step, _ in fork.right)]
    # A tap prefers the higher neighbour, then the lower, then a cell, then an empty column.
    for step in sorted(steps, key=lambda step: (piles[step[3]].top, piles[step[3]].in_cell)):
        taps[step[2]] = step
    appeal = {origin: (sends_home(step), -_depth(piles[origin], wanted)) for origin, step in taps.items()}
    return [step for origin, step in taps.items() if appeal[origin] == max(appeal.values())]


def _depth(pile: Pile, wanted: int) -> int:
    """Return how many cards lie on the first one that could go home."""
    if not pile.cards & wanted:
        return 52
    return 0 if pile.bit & wanted else 1 + _depth(pile.under, wanted)
