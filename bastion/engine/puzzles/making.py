"""From the shortest wins of a position to a puzzle: its answers, and an estimate of how hard it is."""

from math import log2

from bastion.engine.aids import collect
from bastion.engine.position import Position, Variant
from bastion.engine.puzzles.choosing import cards_in_play, free_places, sends_home
from bastion.engine.puzzles.ideas import Idea, ideas_in_every_win, nearest_idea
from bastion.engine.puzzles.proven import PARS, Puzzle, write_answer
from bastion.engine.puzzles.wins import Fork, TooLarge, Wins, in_every_win
from bastion.engine.solver.bound import is_blocker
from bastion.engine.solver.layouts import SearchStep, steps_from, take
from bastion.engine.solver.lines import move_of, position_of

# For a position from a player's own game, which may have any amount of room.
_BUDGET, _MOST_FORKS = 30_000, 600
# A lost position is nearly always cramped. A move that loses more slowly gets another true reason.
_LARGEST_DEAD_END, _ROOMY = 120, 3
_EASIEST, _HARDEST = 800, 2200


def puzzle_at(position: Position) -> Puzzle | None:
    """Return a Bastion position as a puzzle, if its par is 3 to 9 and its answers are few enough to list."""
    if position.variant is not Variant.BASTION:
        return None
    wins = Wins(collect(position)[0], _BUDGET)
    try:
        par = wins.par(wins.start, at_most=PARS[-1])
        return puzzle_from(wins.forks(wins.start, par, _MOST_FORKS)) if par and par in PARS else None
    except TooLarge:
        return None


def ideas_of(puzzle: Puzzle) -> set[Idea]:
    """Find every idea that a puzzle needs, and not only the one that names it. This takes a search."""
    wins = Wins(puzzle.position)
    return {puzzle.idea, *ideas_in_every_win(wins.forks(wins.start, puzzle.par, _MOST_FORKS))}


def puzzle_from(forks: list[Fork], idea: Idea | None = None) -> Puzzle:
    needed = in_every_win(forks, lambda step: {move_of(step).card})
    alive = {fork.layout[0] for fork in forks}
    answers = (
        write_answer(
            position_of(fork.layout),
            right=(move_of(step) for step, _ in fork.right),
            losing=(move_of(step) for step in fork.wrong if _loses(step, alive)),
            needed=needed[fork],
        )
        for fork in forks[:-1]
    )
    start = forks[0]
    return Puzzle(
        position_of(start.layout),
        start.to_go,
        idea or nearest_idea(forks),
        _rating(forks),
        "".join(sorted(answers)),
    )


def _loses(step: SearchStep, alive: set[int]) -> bool:
    """Return True only once every position in reach has been tried."""
    seen, waiting = {step[0]}, [step]
    for here in waiting:
        if here[0] in alive or len(seen) > _LARGEST_DEAD_END:
            return False
        layout = take(here)
        if free_places(layout) >= _ROOMY:
            return False
        for onward in steps_from(layout):
            if onward[0] not in seen:
                seen.add(onward[0])
                waiting.append(onward)
    return True


def _rating(forks: list[Fork]) -> int:
    """Estimate a rating from the number of cards, and the odds against a model player."""
    chance = {forks[-1]: 1.0}
    for fork in forks[-2::-1]:
        right = [(_appeal(step), chance[after]) for step, after in fork.right]
        every = sum(appeal for appeal, _ in right) + sum(map(_appeal, fork.wrong))
        chance[fork] = sum(appeal * onward for appeal, onward in right) / every
    estimate = 290 - 72 * log2(chance[forks[0]]) + 14 * cards_in_play(forks[0].layout)
    return min(max(round(estimate), _EASIEST), _HARDEST)


def _appeal(step: SearchStep) -> int:
    _, (_, piles, _, _), origin, target = step
    card, base = piles[origin].top, piles[target]
    unblocks = is_blocker(card, piles[origin].under.cards)
    builds = 1 if is_blocker(card, base.cards) else 4 if base.top else 2
    return builds * (3 if unblocks else 1) * (3 if sends_home(step) else 1)
