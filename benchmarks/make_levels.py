"""Make the Journey's levels, and the examples that open its chapters.

Only rows that the files lack are made, so a released level never changes. From empty files it takes about ten
minutes, and gives the same rows again.
"""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count, islice, pairwise, takewhile
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

from bastion import Effort, Idea, Position, solve
from bastion.engine.aids import collect
from bastion.engine.cards import DECK
from bastion.engine.deals import LAST_DEAL
from bastion.engine.difficulty import PATIENCES, model_games
from bastion.engine.history import steps_of_line
from bastion.engine.levels import (
    CHAPTER_IDEAS,
    CHAPTERS,
    EXAMPLES_FILE,
    LAST_LEVEL,
    LEVELS_A_CHAPTER,
    LEVELS_FILE,
    chapter_of,
    read_rows,
)
from bastion.engine.moves import Move, count_moves, write_line
from bastion.engine.puzzles import walk_through, warm_ups
from bastion.engine.puzzles.choosing import cards_in_play, drawn, free_places, is_obvious, sends_home
from bastion.engine.puzzles.endgames import blockers_in, card_and_base, won_game
from bastion.engine.puzzles.ideas import ideas_in_every_win
from bastion.engine.puzzles.making import puzzle_from
from bastion.engine.puzzles.wins import Fork, TooLarge, Wins, in_every_win
from bastion.engine.solver.layouts import Layout, SearchStep, steps_from, take
from bastion.engine.solver.lines import move_of, position_of, with_moves_home
from bastion.engine.solver.sweeps import Sweeper

Row = dict[str, Any]

# A chapter starts below the end of the one before, so that its idea is met on a small board.
PARS = (
    (1, 1, 2, 2, 2, 3, 3, 3, 3, 4),
    (3, 3, 4, 4, 4, 5, 5, 5, 5, 6),
    (4, 4, 5, 5, 6, 6, 6, 7, 7, 8),
    (5, 5, 6, 7, 7, 8, 8, 8, 9, 10),
    (6, 7, 8, 8, 9, 9, 10, 10, 11, 12),
    (7, 8, 9, 10, 11, 11, 12, 12, 13, 14),
    (8, 10, 11, 12, 13, 13, 14, 15, 15, 16),
    (9, 11, 13, 14, 15, 16, 16, 17, 18, 19),
    (11, 13, 15, 17, 18, 19, 20, 21, 22, 23),
    (20, 22, 23, 24, 25, 26, 27, 28, 29, 30),
)
# Levels that were dull or a wall when played, and how many suitable boards to pass over for each.
PASSED_OVER = {19: 1, 20: 1, 23: 1, 26: 1, 36: 1, 37: 1}

_SMALL_LEVELS = 3  # at a chapter's start
_UNMIXED_LEVELS = 6  # the rest of a chapter need an earlier chapter's idea too
_TALLEST_COLUMN = 8
_MOST_FREE_PLACES = 2
_SHORT = 8  # a par
_MOST_MOVES_TO_A_CARD_HOME = 5
_BUDGET, _MOST_FORKS = 15_000, 3_000
_MODEL_GAMES = 41
# By chapter, as a share of the usual taps for a par. The middle chapters' pars overlap, so theirs is high.
_LEAST_TAPS = (0, 0.6, 0.6, 0.6, 0.95, 0.95, 0.95, 0.95, 0.95, 0.6)


class Recipe(NamedTuple):
    seed: str
    par: int
    most_cards: int
    taps: tuple[float, float]  # the least and most that the model player may take
    idea: Idea | None = None
    one_of: frozenset[Idea] = frozenset()  # it needs one of these as well, if any are given
    none_of: frozenset[Idea] = frozenset()
    sets_a_trap: bool = True
    may_repeat: bool = False


def model_taps(position: Position, seed: int, games: int) -> list[int]:
    """List the model player's taps in some games. One that it gives up counts as its longest patience."""
    return [taps or PATIENCES[-1] for taps in islice(model_games(position, seed), games)]


def level_recipe(number: int) -> Recipe:
    chapter, place = chapter_of(number), (number - 1) % LEVELS_A_CHAPTER
    par, taught = PARS[chapter - 1][place], frozenset(filter(None, CHAPTER_IDEAS[: chapter - 1]))
    idea = CHAPTER_IDEAS[chapter - 1]
    # These two are the hardest to see, so the first levels are spared them.
    too_soon = {Idea.BUILD_UPWARD} if number <= 60 else set()
    too_soon |= {Idea.UNTANGLE_SUITS} if number <= 23 else set()
    usual_taps = par * (1.3 + par / 10)
    return Recipe(
        seed=f"level {number}",
        par=par,
        most_cards=min(52, 2 * par + (12 if chapter == 1 else 16 if place < _SMALL_LEVELS else 19)),
        taps=(max(par, _LEAST_TAPS[chapter - 1] * usual_taps), 1.3 * usual_taps),
        idea=idea,
        one_of=frozenset() if place < _UNMIXED_LEVELS else taught,
        none_of=frozenset(too_soon),
        sets_a_trap=number > 6 and place > 0,
        may_repeat=place == 0,
    )


def make_level(number: int) -> Row:
    if number <= len(warm_ups()):
        puzzle = warm_ups()[number - 1].puzzle
        return _row(puzzle.position, puzzle.solution()) | {"ideas": [], "puzzle": puzzle.write()}
    recipe, passed_over = level_recipe(number), PASSED_OVER.get(number, 0)
    if chapter_of(number) == CHAPTERS[-1]:
        return next(islice(_whole_deals(recipe), passed_over, None)) | {"ideas": []}
    forks, ideas = next(islice(_endings(recipe), passed_over, None))
    row = _row(position_of(forks[0].layout), _plainest_win(forks))
    if chapter_of(number) == 1:
        return row | {"ideas": [], "puzzle": puzzle_from(forks).write()}
    return row | {"ideas": [idea for idea in CHAPTER_IDEAS[: chapter_of(number)] if idea in ideas]}


def make_example(chapter: int) -> Row:
    """Take the smallest of several short wins that need the chapter's idea."""
    if (idea := CHAPTER_IDEAS[chapter - 1]) is None:
        return next(_whole_deals(Recipe("example deal", 20, 52, (0, PATIENCES[-1]))))
    par = 4 if idea is Idea.BUILD_UPWARD else 3
    recipe = Recipe(
        f"example {chapter}", par, 22, (0, PATIENCES[-1]), idea, sets_a_trap=False, may_repeat=True
    )
    forks, _ = min(
        islice(_endings(recipe), 8), key=lambda each: (len(each[1]), cards_in_play(each[0][0].layout))
    )
    puzzle = puzzle_from(forks)
    return _row(puzzle.position, [step.move for step in walk_through(puzzle)])


def _row(position: Position, line: list[Move]) -> Row:
    return {
        "position": str(position),
        "par": len(line),
        "solution": write_line(with_moves_home(position, line)),
    }


def _endings(recipe: Recipe) -> Iterator[tuple[list[Fork], set[Idea]]]:
    """Yield at most one position from each game that a hasty player wins, with the ideas that it needs."""
    for attempt in count():
        game = won_game(drawn(f"journey {recipe.seed} {attempt}", LAST_DEAL) + 1)
        # Some ideas are rare on a small board, so the limit is eased as deals go by.
        candidates = _candidates(game, recipe.par, recipe.most_cards + attempt // 150)
        with suppress(TooLarge):
            yield from islice(filter(None, (_suitable(each, recipe) for each in candidates)), 1)


def _candidates(game: list[Layout], par: int, most_cards: int) -> Iterator[Position]:
    """Yield cramped positions of about that par. A short win is scarce, so it may be a move off the game."""

    def is_near(layout: Layout, slack: int) -> bool:
        others = par - blockers_in(layout)
        return -slack <= others <= 2 + par // 3 + slack and free_places(layout) <= _MOST_FREE_PLACES + slack

    for layout in takewhile(lambda layout: cards_in_play(layout) <= most_cards, reversed(game)):
        if is_near(layout, slack=1):
            nearby = map(take, sorted(steps_from(layout), key=card_and_base)) if par <= _SHORT else [layout]
            yield from (position_of(each) for each in nearby if is_near(each, slack=0))


def _suitable(position: Position, recipe: Recipe) -> tuple[list[Fork], set[Idea]] | None:
    if max(map(len, position.columns)) > _TALLEST_COLUMN or _has_the_room_already(position, recipe.idea):
        return None
    wins = Wins(position, _BUDGET)
    if wins.par(wins.start, at_most=recipe.par) != recipe.par:
        return None
    if recipe.par > _SHORT and not _suits_the_model(position, recipe):  # quicker than listing long wins
        return None
    forks = wins.forks(wins.start, recipe.par, _MOST_FORKS)
    ideas = ideas_in_every_win(forks) - _unproven_room(forks)
    is_suitable = (
        (recipe.idea is None or recipe.idea in ideas)
        and (not recipe.one_of or ideas & recipe.one_of)
        and not ideas & recipe.none_of
        and 2 * len(forks[0].right) <= len(forks[0].wrong)
        and _moves_to_a_card_home(forks)[forks[0]] <= _MOST_MOVES_TO_A_CARD_HOME
        and not (recipe.sets_a_trap and is_obvious(forks))
        and (recipe.may_repeat or 2 * repeats_in(position, _plainest_win(forks)) < recipe.par)
        and _suits_the_model(position, recipe)
    )
    return (forks, ideas) if is_suitable else None


def repeats_in(position: Position, line: list[Move]) -> int:
    """Count the moves that take the same way as the one before. A win that is mostly those is dull."""
    steps = steps_of_line(position, with_moves_home(position, line))[1:]
    return sum(one == other for one, other in pairwise((step.origin, step.moves[0].to) for step in steps))


def _has_the_room_already(position: Position, idea: Idea | None) -> bool:
    if idea is Idea.EMPTY_A_COLUMN:
        return bool(position.empty_columns)
    return idea is Idea.FREE_A_CELL and bool(position.empty_cells)


def _unproven_room(forks: list[Fork]) -> set[Idea]:
    """A level is about making room only if it starts with none of that kind, and every win then uses it."""

    def room_taken(step: SearchStep) -> set[Idea]:
        target = step[1][1][step[3]]
        return set() if target.top else {Idea.FREE_A_CELL if target.in_cell else Idea.EMPTY_A_COLUMN}

    start, taken = position_of(forks[0].layout), in_every_win(forks, room_taken)[forks[0]]
    kinds = Idea.FREE_A_CELL, Idea.EMPTY_A_COLUMN
    return {idea for idea in kinds if idea not in taken or _has_the_room_already(start, idea)}


def _suits_the_model(position: Position, recipe: Recipe) -> bool:
    """The mean is held as well as the median, since a board that sometimes traps a player is a wall."""
    least, most = recipe.taps
    if not least / 1.5 <= median(model_taps(position, 1, 3)) <= most * 1.5:
        return False
    taps = model_taps(position, 1, _MODEL_GAMES)
    return least <= median(taps) <= most and mean(taps) <= 1.3 * most


def _moves_to_a_card_home(forks: list[Fork]) -> dict[Fork, int]:
    moves = {forks[-1]: 0}
    for fork in forks[-2::-1]:
        moves[fork] = min(1 if sends_home(step) else 1 + moves[after] for step, after in fork.right)
    return moves


def _plainest_win(forks: list[Fork]) -> list[Move]:
    """Follow the shortest win that always sends the next card home soonest."""
    position, line = position_of(forks[0].layout), []
    moves, fork = _moves_to_a_card_home(forks), forks[0]
    while fork.right:
        step, after = min(fork.right, key=lambda each: 0 if sends_home(each[0]) else moves[each[1]])
        # Positions that differ only in the order of their piles share a fork, so find the place anew.
        card, place = move_of(step)
        base = position_of(step[1]).top(place)
        to = next(
            each
            for each in position.destinations(card)
            if position.top(each) == base and each.is_cell == place.is_cell
        )
        line.append(Move(card, to))
        position, fork = collect(position.play(line[-1]))[0], after
    return line


def _whole_deals(recipe: Recipe) -> Iterator[Row]:
    """Yield deals from a shuffle of their own, so that none has a number or can be a daily."""
    for attempt in count():
        cards = tuple(sorted(DECK, key=lambda card: drawn(f"journey {recipe.seed} {attempt} {card}", 2**62)))
        position = Position(tuple(cards[first:50:10] for first in range(10)), cards[50:])
        if collect(position)[1]:
            continue  # the player is to see all 52
        # Par is seldom far above the lower bound, which is much quicker to find.
        if (
            not 4 <= recipe.par - Sweeper(position).lower_bound <= 9
            or not solve(position, budget=2_000).moves
        ):
            continue
        if _suits_the_model(position, recipe) and 0 <= _short_win(position) - recipe.par <= 1:
            found = solve(position, Effort.SHORTEST, budget=100_000)
            if found.is_shortest and count_moves(found.moves) == recipe.par:
                yield _row(position, [move for move in found.moves if not move.goes_home])


def _short_win(position: Position) -> int:
    return count_moves(solve(position, Effort.SHORT).moves)


def fill(path: Path, numbers: Iterable[int], make: Callable[[int], Row]) -> None:
    rows = {row["number"]: row for row in read_rows(path.read_text("ascii"))}
    for number in numbers:
        if number not in rows:
            started = time.process_time()
            rows[number] = {"number": number} | make(number)
            path.write_text("".join(f"{json.dumps(rows[each])}\n" for each in sorted(rows)), "ascii")
            print(f"{path.stem} {number}: {time.process_time() - started:.1f} s", flush=True)


if __name__ == "__main__":
    fill(Path(str(LEVELS_FILE)), range(1, LAST_LEVEL + 1), make_level)
    fill(Path(str(EXAMPLES_FILE)), CHAPTERS[1:], make_example)
