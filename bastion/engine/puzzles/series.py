"""The numbered puzzles. What a number leads to must never change."""

from collections.abc import Container, Iterator
from importlib.resources import files

from bastion.engine.puzzles.choosing import Recipe, choose, drawn
from bastion.engine.puzzles.ideas import NUMBERED_IDEAS, Idea
from bastion.engine.puzzles.making import ideas_of, puzzle_from
from bastion.engine.puzzles.proven import PARS, Puzzle

LAST_PUZZLE = 2**31 - 1
STARTER = files(__package__) / "starter.txt"

_FIRST = Recipe("newcomer 2667", 3, (Idea.REVERSE_A_RUN,), most_cards=20)


def par_of(number: int) -> int:
    if isinstance(number, bool) or not isinstance(number, int) or not 1 <= number <= LAST_PUZZLE:
        raise ValueError(f"A puzzle is a whole number from 1 to {LAST_PUZZLE:,}.")
    return PARS[(number - 1) % len(PARS)]


def puzzle(number: int) -> Puzzle:
    """Return puzzle 1 to 2,147,483,647. Their pars go round from 3 to 9."""
    return puzzle_from(choose(recipe_of(number)).forks)


def starter() -> Iterator[tuple[int, Puzzle]]:
    """Return the first puzzles and their numbers, ready made."""
    return enumerate(map(Puzzle.read, STARTER.read_text("ascii").splitlines()), start=1)


def find_puzzle(idea: Idea, skip: Container[int] = ()) -> tuple[int, Puzzle]:
    """Find the lowest numbered puzzle that practises an idea. Past the ready-made ones, it takes seconds."""
    ready = dict(starter())
    numbers = (number for number in range(1, LAST_PUZZLE + 1) if number not in skip)
    named = idea in NUMBERED_IDEAS
    for number in numbers:
        if named and idea not in recipe_of(number).ideas:
            continue
        each = ready.get(number) or puzzle(number)
        if each.idea is idea if named else idea in ideas_of(each):
            return number, each
    raise LookupError(f"Every puzzle about {idea} is skipped.")


def recipe_of(number: int) -> Recipe:
    par, seed = par_of(number), f"puzzle {number}"
    most_cards = 19 + par + (0, 5, 10, 24)[drawn(f"{seed} cards", 4)]
    return _FIRST if number == 1 else Recipe(seed, par, _ideas(seed, par), most_cards)


def _ideas(seed: str, par: int) -> tuple[Idea, ...]:
    """The common ideas take turns to sit out, which gives the rare ones their share."""
    upward, cell, column, reverse = NUMBERED_IDEAS
    turns: list[tuple[Idea, ...]] = [(upward, cell, column), (upward, cell, reverse)] * 3
    # A card that is built upward moves twice, for which a win in 3 hardly ever has time.
    if par > PARS[0]:
        turns.append((upward,))
    return turns[drawn(f"{seed} idea", len(turns))]
