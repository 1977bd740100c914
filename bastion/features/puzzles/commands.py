"""Opening puzzles: the next one, a numbered one, a day's Mini, and a slip from one's own game."""

from dataclasses import dataclass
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
from bastion.features.puzzles import dealing, ratings
from bastion.features.puzzles.judging import Memo
from bastion.features.puzzles.mini import MINI, PAST_MINI
from bastion.features.puzzles.numbered import PUZZLE, puzzle_slot
from bastion.features.puzzles.refusals import PuzzleRefusal
from bastion.features.puzzles.stock import FIRST_PUZZLE
from bastion.features.puzzles.views import PuzzleRecord
from bastion.features.rankings import fair_play
from bastion.features.rankings.events import DayBegun
from bastion.features.rankings.slots import mini_slot
from bastion.features.rankings.views import Contest
from data import puzzles


@dataclass(frozen=True)
class OpenPuzzle(Command[Board]):
    """A first try is rated, unless another rated puzzle is waiting: that one cannot be walked away from."""

    number: int | None = None  # None is the one that is waiting, or else the next near the player's level

    async def run(self, context: Context) -> Board:
        number = await self._choose(context) if self.number is None else self.number
        if not 1 <= number <= LAST_PUZZLE:
            raise Refusal(PuzzleRefusal.NO_SUCH_PUZZLE, last=LAST_PUZZLE)
        player_id, stock, slot = context.player.id, context.app.puzzles, puzzle_slot(number)
        if game := await new_games.resume(context, slot):
            return await show(context, game)
        context.spend(NEW_GAMES)
        ticket = await context.enter()
        if (puzzle := await stock.stored(number)) is None:
            await context.announce_wait()
            puzzle = await stock.keep(number, await context.search_at_length(making.puzzle, number))
        async with context.change_unless_deleted(ticket) as change:
            await puzzles.meet(
                change.db, player_id, number, await puzzles.pending(change.db, player_id) is None
            )
            memo = Memo(number=number, is_rated=await puzzles.pending(change.db, player_id) == number)
            board = await dealing.set_puzzle(change, context, PUZZLE, slot, puzzle, memo.write())
        return await new_games.show_new_game(context, board)

    async def _choose(self, context: Context) -> int:
        db, player_id = context.db, context.player.id
        if waiting := await puzzles.pending(db, player_id):
            return waiting
        if not await puzzles.has_met(db, player_id, FIRST_PUZZLE) and not await puzzles.rating_of(
            db, player_id
        ):
            return FIRST_PUZZLE
        return await context.app.puzzles.next_for(player_id, await ratings.level_of(db, player_id))


@dataclass(frozen=True)
class OpenMini(Command[Board]):
    day: date | None = None  # None is today

    async def run(self, context: Context) -> Board:
        day = self.day or context.today
        check_playable(day, context.today, Contest.MINI)
        if game := await new_games.resume_day(context, mini_slot(day), MINI):
            return await show(context, game)
        context.spend(NEW_GAMES)
        ticket = await context.enter()
        if (puzzle := await puzzles.mini(context.db, day)) is None:
            await context.announce_wait()
            puzzle = (await context.search(making.mini, day)).write()
            await puzzles.add_mini(context.db, day, puzzle)
        mode = MINI if await context.end_of(day) else PAST_MINI
        async with context.change_unless_deleted(ticket) as change:
            memo = await fair_play.opening_memo(change.db, context.player.id, day)
            board = await dealing.set_puzzle(change, context, mode, mini_slot(day), puzzle, memo.write(), day)
            await change.publish(DayBegun(context.player.id, day))
        return await new_games.show_new_game(context, board)


class SeePuzzleRecord(Command[PuzzleRecord]):
    async def run(self, context: Context) -> PuzzleRecord:
        await context.announce_wait()
        return await ratings.record_of(context.db.reports, context.player.id)
