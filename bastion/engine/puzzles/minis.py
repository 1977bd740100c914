"""Choosing a Mini that can be thought through. Each day's Mini rests on this file: none of it may change."""

from collections.abc import Iterator
from datetime import date
from itertools import count

from bastion.engine.deals import LAST_DEAL
from bastion.engine.puzzles.choosing import cards_in_play, drawn, endings, is_obvious, sends_home
from bastion.engine.puzzles.ideas import Idea, ideas_in_every_win
from bastion.engine.puzzles.making import puzzle_from
from bastion.engine.puzzles.proven import Puzzle
from bastion.engine.puzzles.wins import Fork, in_every_win

LEAST_LAST_RUN = 12  # the cards that the last move sends home
MOST_MOVES_TO_AN_AIM = 4  # from any step to the next card that goes home

# The par and the most cards, from Monday to Sunday.
_WEEK = ((3, 20), (4, 26), (5, 28), (5, 40), (6, 36), (7, 36), (7, 52))
# A day has the next idea of the eight or, if that proves rare, the one four places on. So any seven days
# have an idea at most twice. Of each such pair, at least one is common at every par.
_IDEAS = (
    Idea.REVERSE_A_RUN,
    Idea.SAVE_A_PLACE,
    Idea.EMPTY_A_COLUMN,
    Idea.UNTANGLE_SUITS,
    Idea.UNCOVER_A_NEIGHBOUR,
    Idea.START_A_RUN,
    Idea.FREE_A_CELL,
    Idea.BUILD_UPWARD,
)
_DEALS_FOR_THE_FIRST_IDEA = 250


def teaching_mini(day: date) -> Puzzle:
    first, second = (_IDEAS[(day.toordinal() + ahead) % len(_IDEAS)] for ahead in (0, len(_IDEAS) // 2))
    spare = None
    for attempt in count():
        for forks in _candidates(day, attempt):
            ideas = ideas_in_every_win(forks)
            if first in ideas:
                return puzzle_from(forks, first)
            if second in ideas:
                spare = spare or forks
        if spare and attempt >= _DEALS_FOR_THE_FIRST_IDEA:
            break
    assert spare
    return puzzle_from(spare, second)


def _candidates(day: date, attempt: int) -> Iterator[list[Fork]]:
    deal = drawn(f"teaching mini {day.toordinal()} {attempt}", LAST_DEAL) + 1
    for _, forks in endings(deal, *_WEEK[day.weekday()]):
        if _ends_in_a_long_run(forks) and _has_near_aims(forks) and _builds(forks) and not is_obvious(forks):
            yield forks


def _ends_in_a_long_run(forks: list[Fork]) -> bool:
    return all(cards_in_play(fork.layout) >= LEAST_LAST_RUN for fork in forks if fork.to_go == 1)


def _has_near_aims(forks: list[Fork]) -> bool:
    """Say whether a card can soon go home from every step, so that freeing it is a reason one can follow."""
    moves: dict[Fork, int] = {}
    for fork in forks[-2::-1]:
        moves[fork] = min(1 if sends_home(step) else 1 + moves[after] for step, after in fork.right)
    return max(moves.values()) <= MOST_MOVES_TO_AN_AIM


def _builds(forks: list[Fork]) -> bool:
    """Say whether every shortest win puts a card on a neighbour, as the game's own tips advise."""
    return True in in_every_win(forks, lambda step: {bool(step[1][1][step[3]].top)})[forks[0]]
