"""Opening puzzles: the next one, a numbered one, a day's Mini, and a slip from one's own game."""

from dataclasses import dataclass, replace
from datetime import date

from bastion.core import new_games
from bastion.core.boards import show
from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.days import check_playable
from bastion.core.limits import NEW_GAMES
from bastion.core.refusals import Refusal
from bastion.core.views import Board
from bastion.engine import puzzles as making
from bastion.engine.puzzles import LAST_PUZZLE
from bastion.features.puzzles import ratings
from bastion.features.puzzles.dealing import set_puzzle
from bastion.features.puzzles.env import PuzzlesEnv
from bastion.features.puzzles.mini import MINI, PAST_MINI, opening_state
from bastion.features.puzzles.numbered import PUZZLE, NumberedState, puzzle_slot
from bastion.features.puzzles.refusals import PuzzleRefusal
from bastion.features.puzzles.stock import FIRST_PUZZLE
from bastion.features.puzzles.views import PuzzleRecord
from bastion.features.rankings.events import DayBegun
from bastion.features.rankings.slots import mini_slot
from data import puzzles


@dataclass(frozen=True)
class OpenPuzzle(Command[Board]):
    """A first try is rated, unless another rated puzzle is waiting: that one cannot be walked away from."""

    number: int | None = None  # None is the one that is waiting, or else the next near the player's level

    async def run(self, context: Context) -> Board:
        number = await self._choose(context) if self.number is None else self.number
        if not 1 <= number <= LAST_PUZZLE:
            raise Refusal(PuzzleRefusal.NO_SUCH_PUZZLE, last=LAST_PUZZLE)
        player_id, stock, slot = context.player.id, context.env(PuzzlesEnv).stock, puzzle_slot(number)
        if game := await new_games.resume(context, slot):
            return await show(context, game)
        context.spend(NEW_GAMES)
        ticket = await context.enter()
        if (puzzle := await stock.stored(number)) is None:
            await context.announce_wait()
            puzzle = await stock.keep(
                number,
                await context.env(PuzzlesEnv).workers.run_long(context.player.id, making.puzzle, number),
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
        if not await puzzles.has_met(db, player_id, FIRST_PUZZLE) and not await puzzles.rating_of(
            db, player_id
        ):
            return FIRST_PUZZLE
        return await context.env(PuzzlesEnv).stock.next_for(player_id, await ratings.level_of(db, player_id))


@dataclass(frozen=True)
class OpenMini(Command[Board]):
    day: date | None = None  # None is today

    async def run(self, context: Context) -> Board:
        day = self.day or context.today
        check_playable(day, context.today, command="mini")
        if game := await new_games.resume(context, mini_slot(day)):
            # One that was opened where its day had ended becomes ranked where it has not, unless it is over.
            if game.mode is PAST_MINI and game.state.is_today and not game.position.is_won:
                game = await new_games.change_mode(context, game, MINI)
            return await show(context, game)
        context.spend(NEW_GAMES)
        ticket = await context.enter()
        if (puzzle := await puzzles.mini(context.db, day)) is None:
            await context.announce_wait()
            puzzle = (await context.env(PuzzlesEnv).workers.run(context.player.id, making.mini, day)).write()
            await puzzles.add_mini(context.db, day, puzzle)
        mode = MINI if await context.end_of(day) else PAST_MINI
        async with context.change_unless_deleted(ticket) as change:
            state = replace(await opening_state(change.db, context.player.id, day), puzzles=puzzle)
            board = await set_puzzle(change, context, mode, mini_slot(day), state, day)
            await change.publish(DayBegun(context.player.id, day))
        return await new_games.show_new_game(context, board)


class SeePuzzleRecord(Command[PuzzleRecord]):
    async def run(self, context: Context) -> PuzzleRecord:
        await context.announce_wait()
        return await ratings.record_of(context.db.reports, context.player.id)
