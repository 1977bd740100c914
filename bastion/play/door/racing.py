"""Races: posting one, running in it, and keeping its message true."""

import secrets
from dataclasses import dataclass, field

from bastion.play.door.command import Command, GameCommand
from bastion.play.events import RaceChanged
from bastion.play.games import dealing
from bastion.play.games.game import Game
from bastion.play.games.showing import show
from bastion.play.games.turns import take_turn
from bastion.play.limits import RACES
from bastion.play.modes.judging import Memo
from bastion.play.modes.race import RACE, SECONDS, progress
from bastion.play.puzzles.race_results import standings
from bastion.play.refusals import Refusal, Why
from bastion.play.servers import fair_play
from bastion.play.views.board import Action, Board
from bastion.play.views.puzzles import Race
from bastion.play.visit import Visit
from data import games, races
from data.database import Session
from data.races import StoredRace


@dataclass(frozen=True)
class PostRace(Command[tuple[Race, bool]]):
    """The race, and whether it is new: a rematch is shared. Follow a new one with `RaceArrived`."""

    language: str
    rematch_of: int | None = None

    async def run(self, visit: Visit) -> tuple[Race, bool]:
        numbers = " ".join(map(str, await visit.house.puzzles.rising(visit.player.id)))
        async with visit.change() as change:
            if rematch := await self._open_rematch(change.db, visit):
                return rematch, False
            visit.spend(RACES)
            race_id = secrets.randbits(62) + 1
            await races.add(change.db, race_id, visit.player.server_id, self.language, numbers)
            if self.rematch_of:
                await races.set_rematch(change.db, self.rematch_of, race_id)
        return await SeeRace(race_id).run(visit), True

    async def _open_rematch(self, db: Session, visit: Visit) -> Race | None:
        if self.rematch_of is None:
            return None
        await races.hold(db, self.rematch_of)
        rematch_id = (await _race_here(db, visit, self.rematch_of)).rematch_id
        stored = await races.get(db, rematch_id) if rematch_id else None
        rematch = stored and await standings(db, stored, visit.now)
        return rematch if rematch and rematch.is_open and not rematch.is_full else None


@dataclass(frozen=True)
class RaceArrived(Command[None]):
    race_id: int
    channel_id: int
    message_id: int

    async def run(self, visit: Visit) -> None:
        async with visit.change() as change:
            await races.locate(change.db, self.race_id, self.channel_id, self.message_id)
            await change.publish(RaceChanged())


@dataclass(frozen=True)
class JoinRace(Command[Board]):
    """Starts the player's own clock. For one who has joined already, it brings their board back."""

    race_id: int

    async def run(self, visit: Visit) -> Board:
        slot = f"race {self.race_id}"
        if game := await dealing.resume(visit, slot):
            return await show(visit, game)
        stored, ticket = await _race_here(visit.db, visit, self.race_id), await visit.enter()
        puzzles = [await visit.house.puzzles.stored(int(number)) or "" for number in stored.numbers.split()]
        memo = Memo(race_id=self.race_id, ends_at=visit.now + SECONDS)
        async with visit.change_unless_deleted(ticket) as change:
            is_doubled = await games.in_slot(change.db, visit.player.id, slot) is not None
            if not is_doubled:
                await races.hold(change.db, self.race_id)
                await races.close_entries(change.db, self.race_id, memo.ends_at)
                stored = await _race_here(change.db, visit, self.race_id)
                if await fair_play.has_raced(change.db, visit.player.id, stored):
                    raise Refusal(Why.RACED_ALREADY)
                race = await standings(change.db, stored, visit.now)
                if race.is_full or not race.is_open:
                    raise Refusal(Why.RACE_FULL if race.is_open else Why.RACE_CLOSED)
                await change.publish(progress(visit.player.id, memo))
            board = await dealing.set_puzzle(change, visit, RACE, slot, "\n".join(puzzles), memo.write())
        return await dealing.first_look(visit, board)


@dataclass(frozen=True)
class StopRacing(GameCommand[Board]):
    """Asks first, and then ends the player's race with the score so far."""

    agreed: bool = field(default=False, kw_only=True)
    action = Action.STOP

    async def check(self, visit: Visit, game: Game) -> None:
        if not self.agreed:
            board = await show(visit, game)
            raise Refusal(Why.WOULD_STOP_RACING, board=board, go_ahead=StopRacing(board.id, agreed=True))

    async def apply(self, visit: Visit, game: Game) -> Board:
        return await take_turn(visit, RACE.stop(game))


@dataclass(frozen=True)
class SeeRace(Command[Race]):
    race_id: int

    async def run(self, visit: Visit) -> Race:
        return await standings(visit.db, await _race_here(visit.db, visit, self.race_id), visit.now)


class RacesToEdit(Command[list[int]]):
    """Now, or soon."""

    async def run(self, visit: Visit) -> list[int]:
        return await races.to_edit(visit.db)


@dataclass(frozen=True)
class BeginRaceEdit(Command[Race | None]):
    """None unless its message is out of date."""

    race_id: int

    async def run(self, visit: Visit) -> Race | None:
        is_due = await races.claim_edit(visit.db, self.race_id, visit.now)
        stored = await races.get(visit.db, self.race_id) if is_due else None
        return stored and await standings(visit.db, stored, visit.now)


@dataclass(frozen=True)
class RaceEditFailed(Command[None]):
    race_id: int

    async def run(self, visit: Visit) -> None:
        await races.outdate(visit.db, self.race_id)


async def _race_here(db: Session, visit: Visit, race_id: int) -> StoredRace:
    race = await races.get(db, race_id)
    if race is None or race.server_id != visit.player.server_id:
        raise Refusal(Why.RACE_CLOSED)
    return race
