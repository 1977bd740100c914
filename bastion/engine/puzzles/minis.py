"""Choosing a day's Mini: one that takes thought, and can be thought through.

A change here changes the Mini of every day that is not stored yet.
"""

from collections.abc import Iterator
from datetime import date
from itertools import count
from typing import NamedTuple

from bastion.engine.deals import LAST_DEAL
from bastion.engine.puzzles.choosing import after_obvious_taps, cards_in_play, drawn, endings, sends_home
from bastion.engine.puzzles.endgames import card_and_base
from bastion.engine.puzzles.ideas import Idea, ideas_in_every_win
from bastion.engine.puzzles.making import puzzle_from
from bastion.engine.puzzles.proven import Puzzle
from bastion.engine.puzzles.wins import Fork, in_every_win

LEAST_LAST_RUN = 12  # the cards that the last move sends home
MOST_MOVES_TO_AN_AIM = 4  # from any step to the next card that goes home
MOST_OBVIOUS_AT_THE_END = 2


class _Weekday(NamedTuple):
    par: int
    most_cards: int
    traps: range


_GENTLE, _MIDWEEK, _WEEKEND = range(1, 3), range(2, 8), range(3, 8)
_WEEK = (
    _Weekday(3, 20, _GENTLE),
    _Weekday(4, 26, _GENTLE),
    _Weekday(5, 28, _MIDWEEK),
    _Weekday(5, 40, _MIDWEEK),
    _Weekday(6, 36, _WEEKEND),
    _Weekday(7, 36, _WEEKEND),
    _Weekday(7, 52, _WEEKEND),
)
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
_DEALS_FOR_THE_FIRST_IDEA = 400


def mini(day: date) -> Puzzle:
    """Return a day's Mini: a win in 3 on Monday, and longer or larger each day until Sunday."""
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
    par, most_cards, traps = _WEEK[day.weekday()]
    for _, forks in endings(deal, par, most_cards):
        depth = depth_of(forks)
        is_deep = depth.traps in traps and depth.clean_up <= MOST_OBVIOUS_AT_THE_END
        if is_deep and _ends_in_a_long_run(forks) and _has_near_aims(forks) and _builds(forks):
            yield forks


class Depth(NamedTuple):
    traps: int  # the steps of the easiest shortest win on which no obvious tap is right
    clean_up: int  # the most moves that end a shortest win and take no thought


def depth_of(forks: list[Fork]) -> Depth:
    is_trap = {fork: not after_obvious_taps(fork) for fork in forks[:-1]}
    fewest = {forks[-1]: 0}
    for fork in forks[-2::-1]:
        fewest[fork] = is_trap[fork] + min(fewest[after] for _, after in fork.right)

    def is_clean_up(fork: Fork, last_moved: int) -> bool:
        """Say whether each step to a win has no trap, or builds on the card that has just moved."""
        for step, after in fork.right:
            card, base = card_and_base(step)
            if (not is_trap[fork] or base == last_moved) and is_clean_up(after, card):
                return True
        return not fork.to_go

    moves = ((card_and_base(step)[0], after) for fork in forks for step, after in fork.right)
    clean_up = max(fork.to_go for card, fork in [(0, forks[0]), *moves] if is_clean_up(fork, card))
    return Depth(fewest[forks[0]], clean_up)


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
