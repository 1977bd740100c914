"""Opening puzzles: the next one, a numbered one, a day's Mini, and a slip from one's own game."""

from dataclasses import dataclass
from datetime import date

from bastion.engine import puzzles as making
from bastion.engine.moves import write_line
from bastion.engine.puzzles import LAST_PUZZLE
from bastion.play.door.command import Command, GameCommand
from bastion.play.events import DayBegun
from bastion.play.games import dealing
from bastion.play.games.game import Game
from bastion.play.games.showing import show
from bastion.play.limits import NEW_GAMES
from bastion.play.modes.judging import Memo
from bastion.play.modes.mini import MINI, PAST_MINI, mini_slot
from bastion.play.modes.puzzle import PUZZLE, puzzle_slot
from bastion.play.puzzles import ratings
from bastion.play.puzzles.stock import FIRST_PUZZLE
from bastion.play.refusals import Refusal, Why
from bastion.play.servers import fair_play
from bastion.play.servers.calendar import check_playable
from bastion.play.views.board import Board
from bastion.play.views.puzzles import PuzzleRecord
from bastion.play.views.scores import Contest
from bastion.play.visit import Visit
from data import puzzles


@dataclass(frozen=True)
class OpenPuzzle(Command[Board]):
    """A first try is rated, unless another rated puzzle is waiting: that one cannot be walked away from."""

    number: int | None = None  # None is the one that is waiting, or else the next near the player's level

    async def run(self, visit: Visit) -> Board:
        number = await self._choose(visit) if self.number is None else self.number
        if not 1 <= number <= LAST_PUZZLE:
            raise Refusal(Why.NO_SUCH_PUZZLE, last=LAST_PUZZLE)
        player_id, stock, slot = visit.player.id, visit.house.puzzles, puzzle_slot(number)
        if game := await dealing.resume(visit, slot):
            return await show(visit, game)
        visit.spend(NEW_GAMES)
        ticket = await visit.enter()
        if (puzzle := await stock.stored(number)) is None:
            await visit.warn_of_wait()
            puzzle = await stock.keep(number, await visit.search_at_length(making.puzzle, number))
        async with visit.change_unless_deleted(ticket) as change:
            await puzzles.meet(
                change.db, player_id, number, await puzzles.pending(change.db, player_id) is None
            )
            memo = Memo(number=number, is_rated=await puzzles.pending(change.db, player_id) == number)
            board = await dealing.set_puzzle(change, visit, PUZZLE, slot, puzzle, memo.write())
        return await dealing.first_look(visit, board)

    async def _choose(self, visit: Visit) -> int:
        db, player_id = visit.db, visit.player.id
        if waiting := await puzzles.pending(db, player_id):
            return waiting
        if not await puzzles.has_met(db, player_id, FIRST_PUZZLE) and not await puzzles.rating_of(
            db, player_id
        ):
            return FIRST_PUZZLE
        return await visit.house.puzzles.next_for(player_id, await ratings.level_of(db, player_id))


@dataclass(frozen=True)
class OpenMini(Command[Board]):
    day: date | None = None  # None is today

    async def run(self, visit: Visit) -> Board:
        day = self.day or visit.today
        check_playable(day, visit.today, Contest.MINI)
        if game := await dealing.resume_day(visit, mini_slot(day), MINI):
            return await show(visit, game)
        visit.spend(NEW_GAMES)
        ticket = await visit.enter()
        if (puzzle := await puzzles.mini(visit.db, day)) is None:
            await visit.warn_of_wait()
            puzzle = (await visit.search(making.mini, day)).write()
            await puzzles.add_mini(visit.db, day, puzzle)
        mode = MINI if await visit.end_of(day) else PAST_MINI
        async with visit.change_unless_deleted(ticket) as change:
            memo = await fair_play.opening_memo(change.db, visit.player.id, day)
            board = await dealing.set_puzzle(change, visit, mode, mini_slot(day), puzzle, memo.write(), day)
            await change.publish(DayBegun(visit.player.id, day))
        return await dealing.first_look(visit, board)


class RetrySlip(GameCommand[Board]):
    """The puzzle that a review of this game offered. That review was recorded as help."""

    async def apply(self, visit: Visit, game: Game) -> Board:
        line = write_line(game.history.last_attempt().line)
        if not (puzzle := await puzzles.slip(visit.db, game.id, line)):
            raise Refusal(Why.NOT_IN_THIS_GAME)
        visit.spend(NEW_GAMES)
        async with visit.change_unless_deleted(await visit.ticket()) as change:
            slot = f"slip {game.id}.{game.revision}"
            board = await dealing.set_puzzle(change, visit, PUZZLE, slot, puzzle, Memo().write())
        return await dealing.first_look(visit, board)


class SeePuzzleRecord(Command[PuzzleRecord]):
    async def run(self, visit: Visit) -> PuzzleRecord:
        await visit.warn_of_wait()
        return await ratings.record_of(visit.db.reports, visit.player.id)
