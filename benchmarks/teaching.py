"""Whether what a Mini says is true, by the referee, and whether it helps a model player who reads it.

The baseline is release 3e82577: its choice of Minis, and its sentences, which are copied here.
"""

import re
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, date, datetime, timedelta
from itertools import count
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from bastion import Card, Move, Position, Verdict
from bastion.app import App
from bastion.core.commands.moves import MakeMoves
from bastion.core.player import Player
from bastion.engine.cards import DECK
from bastion.engine.difficulty import random_numbers, score_move, score_pile
from bastion.engine.puzzles import (
    Cost,
    Mistake,
    Proof,
    Puzzle,
    advise,
    judge_miss,
    mini,
    teaching,
    walk_through,
)
from bastion.engine.puzzles.reasons import distinct_moves, turn_of
from bastion.engine.puzzles.series import early_mini
from bastion.engine.solver.layouts import lay_out, steps_from
from bastion.engine.solver.lines import move_of
from bastion.features.puzzles.commands import OpenMini
from bastion.services.solver.worker_pool import WorkerPool
from bastion.words.reasons import miss_lines
from benchmarks.referee import Referee, Ruling
from benchmarks.rig.report import Report
from cogs.kit.board_screen import board_screen
from cogs.puzzles.controls import MiniControls
from data import puzzles
from data.storage import open_database
from tests.support import databases

MINIS, GAMES_A_MINI = 200, 5
_FIRST_DAY = date(2029, 1, 1)  # tuning used no later day than 2027-01-21
_TRIES = 3
_CARDS = {card.label: card for card in DECK}
_CARD = r"\**(\w+[♣♦♥♠])"
_RELEASE_SAID = {
    Mistake.LOSES: "After that, the game can't be won at all.",
    Mistake.BURIES: "That buries {card}, which has to go home first.",
    Mistake.NEEDLESS: "You can win without moving {card}.",
    Mistake.USES_ROOM: "{card} does have to move, but you need that free place for something else.",
    Mistake.WRONG_PLACE: "{card} is a good card to move, but not to there.",
    Mistake.TOO_SOON: "{card} has to move, but not yet.",
}


async def measure(report: Report) -> None:
    days = [_FIRST_DAY + timedelta(ahead) for ahead in range(MINIS)]
    with ProcessPoolExecutor() as pool:
        timed = list(pool.map(_timed, days))
        early = list(pool.map(early_mini, days))
    minis, seconds = [each for each, _ in timed], [spent for _, spent in timed]
    report.note("Making a Mini", f"mean {mean(seconds):.1f} s, at most {max(seconds):.1f} s")
    for name, made in (("", minis), (", in the release", early)):
        _choice(name, made, report)
    with databases.temporary() as database:
        app = App(
            await open_database(database),
            WorkerPool(1),
            lambda: datetime.combine(_FIRST_DAY, datetime.min.time(), UTC),
        )
        try:
            await _help(minis, early, Bot(app), report)
        finally:
            await app.close()
    with TemporaryDirectory() as folder:
        _costs(minis, Referee(Path(folder)), report)


class Release:
    """Answers moves as the release did."""

    async def open(self, each: Puzzle) -> None:
        self._puzzle, self._position, self._misses = each, each.position, 0

    async def play(self, move: Move) -> tuple[str, Position]:
        each, position, text = self._puzzle, self._position, ""
        if not each.is_right(position, move):
            flaw, self._misses = each.why_wrong(position, move), self._misses + 1
            text = "❌ " + _RELEASE_SAID[flaw.code].format(card=flaw.card.label if flaw.card else "")
            if self._misses < _TRIES:
                return text, position
            move = each.right_move(position)
        self._position, self._misses = turn_of(position, move).after, 0
        return text, self._position


class Bot:
    """Plays through the door, and gives the text of the message that Discord would be sent."""

    def __init__(self, app: App) -> None:
        self._app, self._ids = app, count(1)

    async def open(self, each: Puzzle) -> None:
        await self._app.db.write("DELETE FROM minis", ())
        await puzzles.add_mini(self._app.db, _FIRST_DAY, each.write())
        self._player = Player(next(self._ids))
        await self._app.door.do(self._player, OpenMini(skips_warm_up=True))

    async def play(self, move: Move) -> tuple[str, Position]:
        board = await self._app.door.do(self._player, MakeMoves(None, str(move)))
        screen = board_screen(
            board, MiniControls(), is_watched=False, note=None, answers=[], menu_page=0, has_table=False
        )
        return screen.text or "", board.position


def read(text: str, position: Position, moves: list[Move]) -> list[Move]:
    """Keep the moves that fit a message. The reader has the board and the words, and nothing else."""

    def named(pattern: str) -> Card | None:
        match = re.search(pattern.replace("CARD", _CARD), text)
        return _CARDS[match[1]] if match else None

    if card := named("CARD\\** is (?:the right|a good) card") or named("The card to move is CARD"):
        return [move for move in moves if move.card == card]
    if card := named("without moving CARD") or named("CARD has to move, but not yet"):
        return [move for move in moves if move.card != card]
    if card := named("CARD does have to move"):
        return [move for move in moves if move.card != card or position.top(move.to)]
    if card := named("First uncover CARD") or named("First, work toward CARD"):
        return [move for move in moves if position.place_of(move.card) is position.place_of(card)]
    if card := named("First move a neighbour of CARD"):
        return [move for move in moves if move.card.is_neighbour(card) and move.to.is_column]
    if "First free a cell" in text:
        return [move for move in moves if move.card in position.cells]
    if "First empty a column" in text:
        heights = {column[-1]: len(column) for column in position.columns if column}
        least = min((heights[move.card] for move in moves if move.card in heights), default=0)
        return [move for move in moves if heights.get(move.card) == least]
    if card := named("In its way: CARD"):
        return [move for move in moves if move.card == card]
    return moves


async def tries(each: Puzzle, host: Bot | Release, noise: Iterator[int], *, has_taste: bool) -> list[int]:
    """List the try at which each step was right, or 4 where the bot had to move.

    With taste, the player takes what looks best one move ahead. Without, it takes any move that fits.
    """
    await host.open(each)
    position, numbers = each.position, []
    while not position.is_won:
        steps = {move_of(step): step for step in steps_from(lay_out(position, score_pile))}
        untried, fitting = list(steps), list(steps)
        for number in range(1, _TRIES + 1):
            appeal = {move: score_move(steps[move], noise) if has_taste else next(noise) for move in fitting}
            move = min(appeal, key=appeal.__getitem__)
            text, after = await host.play(move)
            if "❌" not in text:
                numbers.append(number)
                break
            untried.remove(move)
            fitting.remove(move)
            fitting = read(text, position, fitting) or read(text, position, untried) or list(untried)
        else:
            numbers.append(_TRIES + 1)
        position = after
    return numbers


def _timed(day: date) -> tuple[Puzzle, float]:
    started = time.process_time()
    return mini(day), time.process_time() - started


def _choice(name: str, made: list[Puzzle], report: Report) -> None:
    ideas = Counter(each.idea for each in made)
    report.note(f"Ideas{name}", ", ".join(f"{idea} {count}" for idea, count in ideas.most_common()))
    most = max(max(Counter(each.idea for each in made[at : at + 7]).values()) for at in range(len(made)))
    runs = [len(walk_through(each)[-1].home) for each in made]
    monday = max(52 - each.position.cards_home for each in made[::7])
    report.note("  One idea in seven days; Monday's cards", f"at most {most}; at most {monday}")
    report.note("  Cards that the last move sends home", f"at least {min(runs)}, median {median(runs):g}")


async def _help(minis: list[Puzzle], early: list[Puzzle], bot: Bot, report: Report) -> None:
    rows: list[tuple[str, list[Puzzle], Bot | Release]] = [
        ("now", minis, bot),
        ("the release", early, Release()),
        ("the release's Minis, new words", early, bot),
    ]
    for player, has_taste in (("Model", True), ("Guesser", False)):
        for name, made, host in rows:
            noise = random_numbers(1)
            steps = [
                n for each in made * GAMES_A_MINI for n in await tries(each, host, noise, has_taste=has_taste)
            ]
            first, second, third = (100 * mean(n <= limit for n in steps) for limit in (1, 2, 3))
            report.note(
                f"{player}, {name}",
                f"first try {first:.1f}%, by the second {second:.1f}%, bot {100 - third:.1f}%",
            )
            if has_taste and made is minis:
                report.compare(
                    "  Not right by the second try, against limit", 100 - second, 30, "%", at_most=1
                )
                report.compare("  Needed the bot, against the limit", 100 - third, 5, "%", at_most=1)


def _costs(minis: list[Puzzle], referee: Referee, report: Report) -> None:
    costs, positions, seconds = [], [], []
    for each in minis:
        start = each.position
        for move in (move for _, card in start.tops() for move in distinct_moves(start, card)):
            if not each.is_right(start, move):
                for remembered in (judge_miss, advise, teaching._plainest_win):
                    remembered.cache_clear()
                started = time.process_time()
                miss_lines(judge_miss(each, start, move), 1)
                seconds.append(time.process_time() - started)
                costs.append(judge_miss(each, start, move).cost)
                positions.append(start.play(move))
    report.note(
        "CPU for a miss, with nothing remembered",
        f"median {median(seconds) * 1000:.1f} ms, at most {max(seconds) * 1000:.0f} ms",
    )
    report.note("Proofs", ", ".join(f"{proof} {n}" for proof, n in Counter(c.proof for c in costs).items()))
    rulings, _ = referee.judge("par", positions)
    disputed = sum(not _agrees(cost, ruling) for cost, ruling in zip(costs, rulings, strict=True))
    report.none("Costs that the referee disputes", disputed, len(costs))


def _agrees(cost: Cost, ruling: Ruling) -> bool:
    """A position that the referee cannot settle counts as a dispute."""
    if ruling.moves is None or cost.moves is None:
        return ruling.verdict is Verdict.IMPOSSIBLE and cost.proof in (Proof.LOST, Proof.AT_LEAST)
    return cost.moves == ruling.moves + 1 if cost.proof is Proof.EXACT else cost.moves <= ruling.moves + 1
