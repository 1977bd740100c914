"""Two players who solve Minis from the board and the English answers to their misses, and nothing else.

Run as a program, it plays the Minis in a file, which it fills first if need be, and prints the figures as
JSON. It imports only what the last release has too, so PYTHONPATH chooses which bot is measured.
"""

import asyncio
import json
import re
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bastion import Card, Move, Position, Puzzle, mini
from bastion.app import App
from bastion.core.commands.moves import MakeMoves
from bastion.core.player import Player
from bastion.engine.cards import DECK
from bastion.engine.difficulty import random_numbers, score_move, score_pile
from bastion.engine.solver.layouts import lay_out, steps_from
from bastion.engine.solver.lines import move_of
from bastion.features.puzzles.commands import OpenMini
from bastion.services.solver.worker_pool import WorkerPool
from bastion.words.boards import prompt
from data import puzzles
from data.storage import open_database

MINIS, GAMES_A_MINI = 200, 5
FIRST_DAY = date(2029, 1, 1)  # a Monday; tuning used no later day than 2027-02-14
_TRIES = 3
_CARDS = {card.label: card for card in DECK}
_CARD = r"\**(\w+[♣♦♥♠])"


class Step(NamedTuple):
    right_at: int  # the try, or 4 where the bot had to move
    cards_before: int  # that could move
    cards_left: int | None  # that fitted the first clue, if there was one


def conditions(text: str, position: Position) -> Iterator[Callable[[Move], bool]]:
    """Yield what a message says of the right move, in today's words or the release's."""

    def named(pattern: str) -> Card | None:
        match = re.search(pattern.replace("CARD", _CARD), text)
        return _CARDS[match[1]] if match else None

    def beneath(move: Move) -> tuple[Card, ...]:
        return next((column[:-1] for column in position.columns if move.card in column), ())

    def blocks(move: Move) -> bool:
        return any(card.suit == move.card.suit and card.rank < move.card.rank for card in beneath(move))

    if to_move := named("CARD\\** is the right card") or named("The card to move is CARD"):
        yield lambda move: move.card == to_move
    elif covered := named("First uncover CARD") or named("First, work toward CARD"):
        yield lambda move: covered in beneath(move)
    elif follower := named("First move a neighbour of CARD"):
        yield lambda move: move.card.is_neighbour(follower) and move.to.is_column
    elif "First free a cell" in text:
        yield lambda move: move.card in position.cells
    elif "First empty a column" in text:
        shortest = min(filter(None, map(len, position.columns)))
        yield lambda move: move.card not in position.cells and len(beneath(move)) == shortest - 1
    elif top := named("In its way: CARD"):
        yield lambda move: move.card == top
    if "can stay where it is" in text:
        yield lambda move: move.card != named("Not CARD")
    if suits := re.search("The suit to move: (.*)", text):
        yield lambda move: move.card.suit.symbol in suits[1]
    traits: dict[str, Callable[[Move], bool]] = {
        "Put a card on its neighbour": lambda move: position.top(move.to) is not None,
        "covers a lower one of its own suit": blocks,
        "covers no lower one of its own suit": lambda move: not blocks(move),
        "Dig for a card": lambda move: any(map(position.fits_home, beneath(move))),
        "Prepare first": lambda move: not any(map(position.fits_home, beneath(move))),
    }
    yield from (test for words, test in traits.items() if words in text)


def obeying(text: str, position: Position, moves: list[Move]) -> list[Move]:
    """Keep the moves that fit a message."""
    tests = list(conditions(text, position))
    return [move for move in moves if all(test(move) for test in tests)]


async def play(app: App, player: Player, noise: Iterator[int], *, has_taste: bool) -> list[Step]:
    """Solve the day's Mini. With taste, take what looks best one move ahead; without, any move that fits."""
    position, steps = (await app.door.do(player, OpenMini(skips_warm_up=True))).position, []
    while not position.is_won:
        looks = {move_of(step): step for step in steps_from(lay_out(position, score_pile))}
        untried, fitting, cards_left, right_at = list(looks), list(looks), None, _TRIES + 1
        for number in range(1, _TRIES + 1):
            appeal = {move: score_move(looks[move], noise) if has_taste else next(noise) for move in fitting}
            move = min(appeal, key=appeal.__getitem__)
            board = await app.door.do(player, MakeMoves(None, str(move)))
            if not board.about.was_taken_back:
                right_at = number
                break
            text = prompt(board) or ""
            untried.remove(move)
            fitting.remove(move)
            fitting = obeying(text, position, fitting) or obeying(text, position, untried) or list(untried)
            cards_left = cards_left or len({move.card for move in fitting})
        steps.append(Step(right_at, len({move.card for move in looks}), cards_left))
        position = board.position
    return steps


async def figures(minis: list[Puzzle], database: Path) -> dict[str, dict[str, float]]:
    noon = datetime.combine(FIRST_DAY, time(12), UTC)
    app, ids, found = App(await open_database(database), WorkerPool(1), lambda: noon), count(1), {}
    try:
        for name, has_taste in (("model", True), ("guesser", False)):
            noise, games = random_numbers(1), []
            for each in minis:
                await app.db.write("DELETE FROM minis", ())
                await puzzles.add_mini(app.db, FIRST_DAY, each.write())
                for _ in range(GAMES_A_MINI):
                    games.append(await play(app, Player(next(ids)), noise, has_taste=has_taste))
            steps = [step for game in games for step in game]
            clued = [(step.cards_left, step.cards_before) for step in steps if step.cards_left]
            found[name] = {
                "first": 100 * mean(step.right_at == 1 for step in steps),
                "second": 100 * mean(step.right_at <= 2 for step in steps),
                "bot": 100 * mean(step.right_at > _TRIES for step in steps),
                "tries": median(sum(min(step.right_at, _TRIES) for step in game) for game in games),
                "cards_left": median(left for left, _ in clued),
                "cards_before": median(before for _, before in clued),
                "singled_out": 100 * mean(left == 1 < before - 1 for left, before in clued),
            }
    finally:
        await app.close()
    return found


def minis_in(file: Path) -> list[Puzzle]:
    if not file.exists():
        with ProcessPoolExecutor() as pool:
            made = pool.map(mini, (FIRST_DAY + timedelta(ahead) for ahead in range(MINIS)))
            file.write_text("\n".join(each.write() for each in made))
    return list(map(Puzzle.read, file.read_text().splitlines()))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print(json.dumps(asyncio.run(figures(minis_in(Path(sys.argv[1])), Path(folder) / "bastion.db"))))
