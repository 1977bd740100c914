"""Races: posting one, running in it, and keeping its message true."""

import secrets
from dataclasses import dataclass, field

from bastion.core import new_games
from bastion.core.boards import show
from bastion.core.command import Command, GameCommand
from bastion.core.context import Context
from bastion.core.game import Game
from bastion.core.limits import RACES
from bastion.core.refusals import Refusal
from bastion.core.turns import take_turn
from bastion.core.views import Action, Board
from bastion.features.puzzles import dealing
from bastion.features.puzzles.judging import Memo
from bastion.features.races.events import RaceChanged
from bastion.features.races.mode import RACE, SECONDS, progress
from bastion.features.races.refusals import RaceRefusal
from bastion.features.races.standings import standings
from bastion.features.races.views import Race
from bastion.features.rankings import fair_play
from data import games, races
from data.database import Session
from data.races import StoredRace


@dataclass(frozen=True)
class PostRace(Command[tuple[Race, bool]]):
    """The race, and whether it is new: a rematch is shared. Follow a new one with `RaceArrived`."""

    language: str
    rematch_of: int | None = None

    async def run(self, context: Context) -> tuple[Race, bool]:
        numbers = " ".join(map(str, await context.app.puzzles.rising(context.player.id)))
        async with context.change() as change:
            if rematch := await self._open_rematch(change.db, context):
                return rematch, False
            context.spend(RACES)
            race_id = secrets.randbits(62) + 1
            await races.add(change.db, race_id, context.player.server_id, self.language, numbers)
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
class RaceArrived(Command[None]):
    race_id: int
    channel_id: int
    message_id: int

    async def run(self, context: Context) -> None:
        async with context.change() as change:
            await races.locate(change.db, self.race_id, self.channel_id, self.message_id)
            await change.publish(RaceChanged())


@dataclass(frozen=True)
class JoinRace(Command[Board]):
    """Starts the player's own clock. For one who has joined already, it brings their board back."""

    race_id: int

    async def run(self, context: Context) -> Board:
        slot = f"race {self.race_id}"
        if game := await new_games.resume(context, slot):
            return await show(context, game)
        stored, ticket = await _race_here(context.db, context, self.race_id), await context.enter()
        puzzles = [await context.app.puzzles.stored(int(number)) or "" for number in stored.numbers.split()]
        memo = Memo(race_id=self.race_id, ends_at=context.now + SECONDS)
        async with context.change_unless_deleted(ticket) as change:
            is_doubled = await games.in_slot(change.db, context.player.id, slot) is not None
            if not is_doubled:
                await races.hold(change.db, self.race_id)
                await races.close_entries(change.db, self.race_id, memo.ends_at)
                stored = await _race_here(change.db, context, self.race_id)
                if await fair_play.has_raced(change.db, context.player.id, stored):
                    raise Refusal(RaceRefusal.RACED_ALREADY)
                race = await standings(change.db, stored, context.now)
                if race.is_full or not race.is_open:
                    raise Refusal(RaceRefusal.RACE_FULL if race.is_open else RaceRefusal.RACE_CLOSED)
                await change.publish(progress(context.player.id, memo))
            board = await dealing.set_puzzle(change, context, RACE, slot, "\n".join(puzzles), memo.write())
        return await new_games.show_new_game(context, board)


@dataclass(frozen=True)
class StopRacing(GameCommand[Board]):
    """Asks first, and then ends the player's race with the score so far."""

    agreed: bool = field(default=False, kw_only=True)
    action = Action.STOP

    async def check(self, context: Context, game: Game) -> None:
        if not self.agreed:
            board = await show(context, game)
            raise Refusal(
                RaceRefusal.WOULD_STOP_RACING, board=board, go_ahead=StopRacing(board.id, agreed=True)
            )

    async def apply(self, context: Context, game: Game) -> Board:
        return await take_turn(context, RACE.stop(game))


@dataclass(frozen=True)
class SeeRace(Command[Race]):
    race_id: int

    async def run(self, context: Context) -> Race:
        return await standings(context.db, await _race_here(context.db, context, self.race_id), context.now)


class RacesToEdit(Command[list[int]]):
    """Now, or soon."""

    async def run(self, context: Context) -> list[int]:
        return await races.to_edit(context.db)


@dataclass(frozen=True)
class BeginRaceEdit(Command[Race | None]):
    """None unless its message is out of date."""

    race_id: int

    async def run(self, context: Context) -> Race | None:
        is_due = await races.claim_edit(context.db, self.race_id, context.now)
        stored = await races.get(context.db, self.race_id) if is_due else None
        return stored and await standings(context.db, stored, context.now)


@dataclass(frozen=True)
class RaceEditFailed(Command[None]):
    race_id: int

    async def run(self, context: Context) -> None:
        await races.outdate(context.db, self.race_id)


async def _race_here(db: Session, context: Context, race_id: int) -> StoredRace:
    race = await races.get(db, race_id)
    if race is None or race.server_id != context.player.server_id:
        raise Refusal(RaceRefusal.RACE_CLOSED)
    return race
