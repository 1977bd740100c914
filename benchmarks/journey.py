"""Whether the Journey's pars and ideas are true, how steadily it climbs, and what a move costs."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from bastion import Effort, Idea, Level, Move, Position, level, mini, solve
from bastion.engine.levels import CHAPTER_IDEAS, CHAPTERS, LAST_LEVEL, levels_in
from bastion.engine.moves import count_moves
from bastion.engine.puzzles import starter
from bastion.engine.puzzles.proven import key_of
from bastion.engine.puzzles.wins import Fork, Wins
from bastion.engine.solver.lines import move_of, position_of
from benchmarks.make_levels import model_taps
from benchmarks.referee import Referee
from benchmarks.rig.report import Report
from tests.support import tables
from tests.support.loopback import Reply
from tests.support.routes import routes

LEAST_CONFIRMED, REFEREE_POSITIONS = 80, 500_000
MODEL_GAMES, MODEL_SEED = 51, 2  # the levels were chosen with seed 1
MINIS, FIRST_DAY = 7, date(2027, 1, 4)
WHOLE_GAMES_A_ROUND = 4

LEVELS = [level(number) for number in range(1, LAST_LEVEL + 1)]


async def measure(report: Report) -> None:
    measure_pars(report)
    measure_climb(report)
    measure_ideas(report)
    puzzles = [each for _, each in starter()] + [mini(FIRST_DAY + timedelta(day)) for day in range(MINIS)]
    met = sum(any(key_of(each.position) in puzzle.answers for puzzle in puzzles) for each in LEVELS)
    report.none(f"Levels met in {len(puzzles)} puzzles and Minis", met, len(LEVELS))
    await measure_moves(report)


def measure_pars(report: Report) -> None:
    proofs = [solve(each.position, Effort.SHORTEST) for each in LEVELS]
    unproven = sum(
        not proof.is_shortest or count_moves(proof.moves) != each.par
        for each, proof in zip(LEVELS, proofs, strict=True)
    )
    report.none("Pars that the solver does not prove", unproven, len(LEVELS))
    with TemporaryDirectory() as folder:
        rulings, _ = Referee(Path(folder)).judge("par", [each.position for each in LEVELS], REFEREE_POSITIONS)
    reached = [
        (each, ruling) for each, ruling in zip(LEVELS, rulings, strict=True) if ruling.verdict != "unknown"
    ]
    disputed = sum(each.par != ruling.moves for each, ruling in reached)
    report.none("Pars that the referee disputes", disputed, len(reached))
    report.none(
        f"  Short of the {LEAST_CONFIRMED} that it must reach", max(0, LEAST_CONFIRMED - len(reached)), 100
    )


def measure_climb(report: Report) -> None:
    games = {each.number: model_taps(each.position, MODEL_SEED, MODEL_GAMES) for each in LEVELS}
    averages: dict[str, Callable[[list[int]], float]] = {"median": median, "mean": mean}
    for name, average in averages.items():
        chapters = [[average(games[number]) for number in levels_in(chapter)] for chapter in CHAPTERS]
        middles = [median(taps) for taps in chapters]
        report.note(
            f"Model's taps by chapter (a level's {name})", ", ".join(f"{each:.0f}" for each in middles)
        )
        falls = sum(later <= earlier for earlier, later in pairwise(middles))
        report.none("  Chapters that do not rise", falls, len(middles) - 1)
        steepest = max(chapters, key=lambda taps: max(taps) / median(taps))
        report.compare(
            "  Worst level, against its chapter", max(steepest), median(steepest), "taps", at_most=3
        )


def measure_ideas(report: Report) -> None:
    claims = false = 0
    for each in LEVELS:
        if each.ideas:
            wins = Wins(each.position)
            forks = wins.forks(wins.start, each.par, at_most=100_000)
            claims += len(each.ideas)
            false += sum(wins_without(idea, forks) for idea in each.ideas)
    report.none("Ideas that some shortest win does without", false, claims)
    teaching = [each for each in LEVELS if CHAPTER_IDEAS[each.chapter - 1]]
    lacking = sum(CHAPTER_IDEAS[each.chapter - 1] not in each.ideas for each in teaching)
    report.none("Levels that lack their chapter's idea", lacking, len(teaching))


def wins_without(idea: Idea, forks: list[Fork]) -> bool:
    """Look for a shortest win with no move of that kind. This shares no definition with the level maker."""
    start, reached = position_of(forks[0].layout), {forks[0]}
    if idea is Idea.UNTANGLE_SUITS:
        return _wins_once_blockers_are_lifted(start)
    for fork in forks:
        if fork in reached:
            position, wrong = position_of(fork.layout), [move_of(step) for step in fork.wrong]
            reached |= {
                after for step, after in fork.right if not _uses(idea, start, position, move_of(step), wrong)
            }
    return forks[-1] in reached


def _uses(idea: Idea, start: Position, position: Position, move: Move, wrong: list[Move]) -> bool:
    card, base = move.card, position.top(move.to)
    if base is None:
        if move.to.is_cell:
            return idea is Idea.FREE_A_CELL and not start.empty_cells
        return idea is Idea.EMPTY_A_COLUMN and not start.empty_columns
    pile = position.columns[move.to]
    dealt_as = next((column for column in start.columns if column[: len(pile)] == pile), None)
    return {
        Idea.BUILD_UPWARD: base.rank < card.rank,
        Idea.REVERSE_A_RUN: any((card, base) in pairwise(column) for column in start.columns),
        Idea.START_A_RUN: dealt_as is None,
        Idea.UNCOVER_A_NEIGHBOUR: dealt_as not in (None, pile),
        Idea.SAVE_A_PLACE: any(other.card == card and not position.top(other.to) for other in wrong),
    }.get(idea, False)


def _wins_once_blockers_are_lifted(start: Position) -> bool:
    """Give each card that lies above a lower one of its suit a place of its own, and let cards go home."""
    piles = [[card] for card in start.cells if card]
    for column in start.columns:
        lifted = [
            card
            for at, card in enumerate(column)
            if any(c.suit == card.suit and c < card for c in column[:at])
        ]
        piles += [[card for card in column if card not in lifted], *([card] for card in lifted)]
    home = list(start.foundations)
    while ready := [pile for pile in piles if pile and home[pile[-1].suit] + 1 == pile[-1].rank]:
        home[ready[0].pop().suit] += 1
    return not any(piles)


class Try:
    """A board in chat, and the moves that win it."""

    def __init__(self, table: tables.Table, user: int, board: Reply, solution: Sequence[Move]) -> None:
        self._discord, self._user, self._board = table.discord, user, board
        self.moves = [move for move in solution if not move.goes_home]

    async def play(self, moves: list[Move]) -> None:
        for move in moves:
            board_id = self._board.buttons["Hint"]["custom_id"].removeprefix("hint:")
            sent = await self._discord.send_id(self._user, self._board, f"put:{board_id}:{move}")
            self._board = await sent.reply()

    async def win(self) -> None:
        await self.play(self.moves[-1:])
        if "You won" not in self._board.text and "Solved" not in self._board.text:
            raise LookupError(self._board.text)


async def measure_moves(report: Report) -> None:
    """Play each level once, so that no picture comes from a cache, in turns with whole games."""
    deals = routes(WHOLE_GAMES_A_ROUND * 11)
    spent = {kind: [0.0, 0, 0.0, 0] for kind in ("level", "whole game")}
    async with tables.bastion(deals) as table:
        users = [next(table.users) for _ in CHAPTERS]

        async def open_level(user: int, each: Level) -> Try:
            message = await table.discord.slash(user, "privacy")
            board = await (await table.discord.send_id(user, message, f"level:{each.number}")).reply()
            return Try(table, user, board, each.solution)

        # A chapter's last level opens the rest. The round before it only warms the bot up.
        for number, place in enumerate((None, -1, *range(9))):
            games = []
            for route in deals[number * WHOLE_GAMES_A_ROUND :][:WHOLE_GAMES_A_ROUND]:
                board = await table.discord.slash(user := next(table.users), "play", deal=route.deal)
                games.append(Try(table, user, board, route.moves))
            if place is None:
                await _cost(table, games)
                continue
            levels = [
                await open_level(user, level(levels_in(chapter)[place]))
                for user, chapter in zip(users, CHAPTERS, strict=True)
            ]
            for kind, tries in (("level", levels), ("whole game", games)):
                spent[kind] = [sum(pair) for pair in zip(spent[kind], await _cost(table, tries), strict=True)]
    for name, at in (("a move", 0), ("a win", 2)):
        ours, theirs = (each[at] / each[at + 1] for each in spent.values())
        report.compare(
            f"CPU for {name}, against a whole game's", ours, theirs, "ms", at_most=None if at else 1
        )


async def _cost(table: tables.Table, tries: list[Try]) -> list[float]:
    """Return the CPU for the moves before the last and their number, and then the same for the wins."""
    moves = await table.cpu_during(each.play(each.moves[:-1]) for each in tries)
    wins = await table.cpu_during(each.win() for each in tries)
    return [moves, sum(len(each.moves) - 1 for each in tries), wins, len(tries)]
