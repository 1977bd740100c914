"""Races: posting one, running in it, and keeping its message true."""

import secrets
from dataclasses import dataclass, field

from bastion.core import new_games
from bastion.core.boards import show
from bastion.core.command import Command, GameCommand, Question
from bastion.core.context import Context
from bastion.core.game import Game, Outcome
from bastion.core.limits import Rate
from bastion.core.player import THE_BOT
from bastion.core.refusals import Refusal
from bastion.core.turns import take_turn
from bastion.core.views import Action, Board
from bastion.features.puzzles.dealing import set_puzzle
from bastion.features.races.mode import RACE, SECONDS, RaceState
from bastion.features.races.refusals import RaceRefusal
from bastion.features.races.standings import mark_of, standings
from bastion.features.races.views import FINISH, KIND, Race
from bastion.services import jobs, marks, messages
from bastion.services.jobs import JobKey, Priority
from bastion.services.messages import MessageKey
from bastion.services.registry import services
from data import games, races
from data.database import Session
from data.races import StoredRace

_RATE = Rate(3, RaceRefusal.TOO_MANY_RACES)


@dataclass(frozen=True)
class PostRace(Command[tuple[Race, bool]]):
    """Return the race, and whether it is new, since all who ask for a rematch share one."""

    language: str
    rematch_of: int | None = None

    async def run(self, context: Context) -> tuple[Race, bool]:
        numbers = " ".join(map(str, await services(context).puzzle_stock.rising(context.player.id)))
        async with context.change() as change:
            if rematch := await self._open_rematch(change.db, context):
                return rematch, False
            context.spend(_RATE)
            race_id = secrets.randbits(62) + 1
            await races.add(change.db, race_id, context.player.server_id, self.language, numbers)
            if context.seat is None:  # a race at the table has no message
                await messages.add(change, MessageKey(KIND, context.player.server_id or 0, race_id))
            if self.rematch_of:
                await races.set_rematch(change.db, self.rematch_of, race_id)
        return await SeeRace(race_id).run(context), True

    async def _open_rematch(self, db: Session, context: Context) -> Race | None:
        if self.rematch_of is None:
            return None
        await races.hold(db, self.rematch_of)
        rematch_id = (await _race_here(db, context, self.rematch_of)).rematch_id
        stored = await races.get(db, rematch_id) if rematch_id else None
        rematch = stored and await standings(db, stored, context.now)
        return rematch if rematch and rematch.is_open and not rematch.is_full else None


@dataclass(frozen=True)
class JoinRace(Command[Board]):
    """Start the player's own clock. For one who has joined already, it brings their board back."""

    race_id: int

    async def run(self, context: Context) -> Board:
        slot = f"race {self.race_id}"
        if game := await new_games.resume(context, slot):
            return await show(context, game)
        stored, ticket = await _race_here(context.db, context, self.race_id), await context.enter()
        puzzles = [
            await services(context).puzzle_stock.stored(int(number)) or ""
            for number in stored.numbers.split()
        ]
        state = RaceState(puzzles="\n".join(puzzles), race_id=self.race_id, ends_at=context.now + SECONDS)
        async with context.change_unless_deleted(ticket) as change:
            is_doubled = await games.in_slot(change.db, context.player.id, slot) is not None
            if not is_doubled:
                await races.hold(change.db, self.race_id)
                await races.close_entries(change.db, self.race_id, state.ends_at)
                stored = await _race_here(change.db, context, self.race_id)
                if await marks.is_marked(change.db, context.player.id, *mark_of(stored)):
                    raise Refusal(RaceRefusal.RACED_ALREADY)
                race = await standings(change.db, stored, context.now)
                if race.is_full or not race.is_open:
                    raise Refusal(RaceRefusal.RACE_FULL if race.is_open else RaceRefusal.RACE_CLOSED)
                await change.publish(state.progress(context.player.id))
            board = await set_puzzle(change, context, RACE, slot, state)
            if not is_doubled:
                finish = JobKey(FINISH, stored.server_id or 0, board.game_id)
                await jobs.add(change, finish, at=state.ends_at, priority=Priority.LIVE)
        return await new_games.show_new_game(context, board)


@dataclass(frozen=True)
class StopRacing(GameCommand[Board]):
    """Ask first, and then end the player's race with the score so far."""

    agreed: bool = field(default=False, kw_only=True)
    action = Action.STOP

    async def check(self, context: Context, game: Game[RaceState]) -> None:
        if not self.agreed:
            board = await show(context, game)
            raise Question(
                RaceRefusal.WOULD_STOP_RACING, board=board, go_ahead=StopRacing(board.id, agreed=True)
            )

    async def apply(self, context: Context, game: Game[RaceState]) -> Board:
        return await take_turn(context, game, Outcome(game.with_state(ends_at=game.now)))


@dataclass(frozen=True)
class SeeRace(Command[Race]):
    race_id: int

    async def run(self, context: Context) -> Race:
        return await standings(context.db, await _race_here(context.db, context, self.race_id), context.now)


async def _race_here(db: Session, context: Context, race_id: int) -> StoredRace:
    race = await races.get(db, race_id)
    if race is None or (context.player != THE_BOT and race.server_id != context.player.server_id):
        raise Refusal(RaceRefusal.RACE_CLOSED)
    return race


class SeeBestRace(Command[int]):
    async def run(self, context: Context) -> int:
        return await races.best(context.db, context.player.id)
