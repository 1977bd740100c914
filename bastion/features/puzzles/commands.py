"""Opening puzzles and Minis, and seeing their solutions and a player's record in them."""

from dataclasses import dataclass, field, replace
from datetime import date

from bastion.core import new_games, store
from bastion.core.boards import show
from bastion.core.command import Command, GameCommand, Question
from bastion.core.context import Context
from bastion.core.days import check_playable
from bastion.core.game import AnyGame
from bastion.core.limits import NEW_GAMES
from bastion.core.preferences import preferences_of
from bastion.core.refusals import Refusal
from bastion.core.views import Board
from bastion.engine import puzzles as making
from bastion.engine.puzzles import LAST_PUZZLE, walk_through
from bastion.features.puzzles import ratings, records
from bastion.features.puzzles.dealing import set_puzzle
from bastion.features.puzzles.judging import PuzzleState, read_puzzle, with_hint
from bastion.features.puzzles.mini import MiniState, mini_of, open_mini
from bastion.features.puzzles.numbered import PUZZLE, NumberedState, puzzle_slot
from bastion.features.puzzles.refusals import PuzzleRefusal
from bastion.features.puzzles.views import MiniRecord, PuzzleRecord, Solution
from bastion.features.puzzles.warm_up import open_warm_up
from bastion.features.rankings.slots import mini_slot
from bastion.services.registry import services
from bastion.services.solver.puzzle_stock import FIRST_PUZZLE
from data import games, puzzles


@dataclass(frozen=True)
class OpenPuzzle(Command[Board]):
    """A first try is rated, unless another rated puzzle is waiting: that one cannot be walked away from."""

    number: int | None = None  # None is the unfinished rated one, or else the next near the player's level
    agreed: bool = field(default=False, kw_only=True)  # to spend a first try unrated

    async def run(self, context: Context) -> Board:
        number = await self._choose(context) if self.number is None else self.number
        if not 1 <= number <= LAST_PUZZLE:
            raise Refusal(PuzzleRefusal.NO_SUCH_PUZZLE, last=LAST_PUZZLE)
        player_id, shared, slot = context.player.id, services(context), puzzle_slot(number)
        if game := await new_games.resume(context, slot):
            return await show(context, game)
        if self.number and not self.agreed:
            await self._ask_if_another_waits(context, number)
        context.spend(NEW_GAMES)
        ticket = await context.enter()
        if (puzzle := await shared.puzzle_stock.stored(number)) is None:
            await context.announce_wait()
            puzzle = await shared.puzzle_stock.keep(
                number, await shared.workers.make(player_id, making.puzzle, number)
            )
        async with context.change_unless_deleted(ticket) as change:
            await puzzles.meet(
                change.db, player_id, number, await puzzles.pending(change.db, player_id) is None
            )
            state = NumberedState(
                puzzles=puzzle, number=number, is_rated=await puzzles.pending(change.db, player_id) == number
            )
            board = await set_puzzle(change, context, PUZZLE, slot, state)
        return await new_games.show_new_game(context, board)

    async def _choose(self, context: Context) -> int:
        db, player_id = context.db, context.player.id
        if waiting := await puzzles.pending(db, player_id):
            return waiting
        latest = await puzzles.latest_rated(db, player_id)
        if latest and await puzzles.is_open(db, player_id, puzzle_slot(latest)):
            return latest
        if not await puzzles.has_met(db, player_id, FIRST_PUZZLE) and not await puzzles.rating_of(
            db, player_id
        ):
            return FIRST_PUZZLE
        return await services(context).puzzle_stock.next_for(player_id, await ratings.level_of(db, player_id))

    async def _ask_if_another_waits(self, context: Context, number: int) -> None:
        db, player_id = context.db, context.player.id
        if (waiting := await puzzles.pending(db, player_id)) and not await puzzles.has_met(
            db, player_id, number
        ):
            game = await store.find(context, games.in_slot(db, player_id, puzzle_slot(waiting)))
            raise Question(
                PuzzleRefusal.WOULD_BE_UNRATED,
                board=await (show(context, game) if game else OpenPuzzle().run(context)),
                go_ahead=replace(self, agreed=True),
                waiting=str(waiting),
                number=str(number),
            )


class PractiseWeakestIdea(Command[Board]):
    """Open an unseen puzzle that needs the idea. It is unrated, since the player is told the idea."""

    async def run(self, context: Context) -> Board:
        player_id, shared = context.player.id, services(context)
        await context.announce_wait()
        if (weakest := (await records.puzzle_record(context.db.reports, player_id)).weakest) is None:
            raise Refusal(PuzzleRefusal.NO_WEAK_IDEA)
        context.spend(NEW_GAMES)
        ticket, met = await context.enter(), frozenset(await puzzles.met(context.db, player_id))
        number, puzzle = await shared.workers.make(player_id, making.find_puzzle, weakest.idea, met)
        state = NumberedState(puzzles=puzzle.write(), number=number, practised=weakest.idea)
        async with context.change_unless_deleted(ticket) as change:
            await puzzles.meet(change.db, player_id, number, is_rated=False)
            board = await set_puzzle(change, context, PUZZLE, puzzle_slot(number), state)
        return await new_games.show_new_game(context, board)


@dataclass(frozen=True)
class OpenMini(Command[Board]):
    """Someone who has never played is given the warm-up first."""

    day: date | None = None  # None is today
    skips_warm_up: bool = field(default=False, kw_only=True)

    async def run(self, context: Context) -> Board:
        day = self.day or context.today
        check_playable(day, context.today, command="mini")
        is_ready = self.skips_warm_up or await puzzles.has_played(context.db, context.player.id)
        return await show(context, await (open_mini if is_ready else open_warm_up)(context, day))


class SeeSolution(GameCommand[Solution]):
    """Explain a puzzle that the player has finished."""

    async def apply(self, context: Context, game: AnyGame) -> Solution:
        if not isinstance(game.state, PuzzleState) or not game.position.is_won:
            raise Refusal(PuzzleRefusal.SOLUTION_LATER)
        return _solution_of(game)


@dataclass(frozen=True)
class SeeMiniSolution(Command[Solution]):
    """Until its date has ended everywhere, a Mini's solution is only for those who have finished it."""

    day: date

    async def run(self, context: Context) -> Solution:
        db, player_id = context.db, context.player.id
        game = await store.find(context, games.in_slot(db, player_id, mini_slot(self.day)))
        if game and game.position.is_won:
            return _solution_of(game)
        if context.is_still_open(self.day):
            raise Refusal(PuzzleRefusal.SOLUTION_LATER)
        check_playable(self.day, context.today, command="mini")
        await self._count_as_help(context, game)
        puzzle = read_puzzle(await mini_of(context, self.day))
        return Solution(
            tuple(walk_through(puzzle)), puzzle.idea, self.day, await preferences_of(db, player_id)
        )

    async def _count_as_help(self, context: Context, begun: AnyGame | None) -> None:
        """Mark the Mini as helped, whether it is begun or not, without making it the current game."""
        if begun:
            await store.save(context, with_hint(begun), make_current=False)
        else:
            async with context.change_unless_deleted(await context.enter()) as change:
                await puzzles.add_watched_solution(change.db, context.player.id, self.day)


def _solution_of(game: AnyGame) -> Solution:
    """Follow the player's own moves, but not in a Mini: one solution for everyone is drawn only once."""
    state = game.state
    day = state.day if isinstance(state, MiniState) else None
    steps = tuple(walk_through(state.puzzle, () if day else game.history.line))
    return Solution(steps, state.idea, day, game.preferences)


class SeePuzzleRecord(Command[PuzzleRecord]):
    async def run(self, context: Context) -> PuzzleRecord:
        await context.announce_wait()
        return await records.puzzle_record(context.db.reports, context.player.id)


@dataclass(frozen=True)
class SeeMiniRecord(Command[MiniRecord]):
    month: date | None = None  # any day in it; None is this month

    async def run(self, context: Context) -> MiniRecord:
        await context.announce_wait()
        return await records.mini_record(context, self.month or context.today)
