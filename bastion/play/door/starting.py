"""Starting and resuming games."""

from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from bastion.engine.deals import LAST_DEAL, deal
from bastion.engine.difficulty import Difficulty
from bastion.engine.position import Variant
from bastion.play.changes import Change
from bastion.play.door.command import Command, GameCommand
from bastion.play.events import GameChanged
from bastion.play.games import dealing, store
from bastion.play.games.game import Game, State
from bastion.play.games.showing import show
from bastion.play.limits import NEW_GAMES
from bastion.play.modes.challenge import CHALLENGE
from bastion.play.modes.lesson import LESSON, PATHS
from bastion.play.modes.practice import PRACTICE
from bastion.play.refusals import Refusal, Why
from bastion.play.servers.calendar import check_playable
from bastion.play.views.board import Action, Board, BoardId
from bastion.play.views.scores import Contest
from bastion.play.visit import Visit
from data import challenges, games
from data.games import NewGame


class Wanted(NamedTuple):
    variant: Variant = Variant.BASTION
    deal: int | None = None
    difficulty: Difficulty | None = None
    take_back: bool = False
    challenge_id: int | None = None  # this decides all the rest


class _MovedMeanwhile(Exception):
    pass


@dataclass(frozen=True)
class Deal(Command[Board]):
    """A new practice game, in place of the open one."""

    wanted: Wanted
    after: int | None = None  # the game whose button asked
    agreed: bool = False  # to give that game up

    async def run(self, visit: Visit) -> Board:
        asker = None if self.after is None else await store.load(visit, BoardId(self.after))
        wanted = await self._checked(visit, asker)
        current = await store.find(visit, games.in_slot(visit.db, visit.player.id, PRACTICE.slot))
        if current and self._is_served_by(current, wanted):
            return await show(visit, await store.take_in_hand(visit, current))
        if current and current.has_moved and not (self.agreed and current.id == self.after):
            go_ahead = Deal(wanted, current.id, agreed=True)
            board = await show(visit, current)
            raise Refusal(Why.WOULD_GIVE_UP, board=board, go_ahead=go_ahead, is_a_loss=not current.take_back)
        visit.spend(NEW_GAMES)
        ticket = await visit.enter()
        new = await self._choose(visit, wanted, asker)
        try:
            async with visit.change_unless_deleted(ticket) as change:
                await _make_room(change, visit, current)
                board_id = await dealing.lay_out(change, visit, new, deal(new.deal, new.variant))
        except _MovedMeanwhile:
            return await replace(self, agreed=False).run(visit)
        board = await dealing.first_look(visit, board_id)
        return replace(board, given_up=current.id) if current and current.has_moved else board

    async def _checked(self, visit: Visit, asker: Game | None) -> Wanted:
        wanted = self.wanted
        if wanted.challenge_id:
            is_theirs = asker is not None and asker.challenge_id == wanted.challenge_id
            if challenge := await challenges.get(visit.db, wanted.challenge_id):
                if challenge.server_id != visit.player.server_id and not is_theirs:
                    raise Refusal(Why.CHALLENGE_ELSEWHERE)
                wanted = Wanted(Variant(challenge.variant), challenge.deal, challenge_id=challenge.id)
            elif is_theirs:
                wanted = wanted._replace(challenge_id=None)
            else:
                raise Refusal(Why.CHALLENGE_GONE)
        if wanted.deal is None:
            return wanted
        if not 1 <= wanted.deal <= LAST_DEAL:
            raise Refusal(Why.NO_SUCH_DEAL, last=LAST_DEAL)
        if wanted.difficulty:
            raise Refusal(Why.DEAL_AND_DIFFICULTY)
        if await visit.house.calendar.is_secret(wanted.deal):
            raise store.SecretDeal(wanted.deal)
        return wanted

    def _is_served_by(self, current: Game, wanted: Wanted) -> bool:
        """Whether the open game is already what was asked for, as it is after a doubled click."""
        kind = wanted.variant, wanted.take_back, wanted.challenge_id
        if (current.variant, current.take_back, current.challenge_id) != kind:
            return False
        if wanted.deal:
            return current.deal == wanted.deal and (bool(wanted.challenge_id) or not current.has_moved)
        return self.after is not None and current.id > self.after and not current.has_moved

    async def _choose(self, visit: Visit, wanted: Wanted, asker: Game | None) -> NewGame:
        is_first = not await games.has_dealt(visit.db, visit.player.id, PRACTICE.slot)
        if number := wanted.deal:
            await dealing.rate(visit, wanted.variant, number)
        else:
            difficulty = wanted.difficulty or (Difficulty.EASY if is_first else None)
            number = await dealing.random_deal(visit, wanted.variant, difficulty)
        return NewGame(
            (CHALLENGE if wanted.challenge_id else PRACTICE).name,
            wanted.variant,
            PRACTICE.slot,
            number,
            take_back=wanted.take_back,
            challenge_id=wanted.challenge_id,
            asked_difficulty=asker.asked_difficulty if asker and asker.deal == number else wanted.difficulty,
            is_first=is_first,
        )


async def _make_room(change: Change, visit: Visit, seen: Game | None) -> None:
    """The player may have moved on another device while the deal was being chosen."""
    if old := await games.in_slot(change.db, visit.player.id, PRACTICE.slot):
        is_as_seen = seen is not None and (old.id, old.revision) == (seen.id, seen.revision)
        if old.has_moved and not is_as_seen and not await visit.house.calendar.is_secret(old.deal):
            raise _MovedMeanwhile
        if not await games.close(change.db, old.id, State.REPLACED, change.now_ms, old.revision):
            raise _MovedMeanwhile
        await change.publish(GameChanged(old.player_id, old.id, old.revision + 1))


class Resume(Command[Board]):
    """The unfinished practice game, or else a new one."""

    async def run(self, visit: Visit) -> Board:
        game = await dealing.resume(visit, PRACTICE.slot)
        return await show(visit, game) if game else await Deal(Wanted()).run(visit)


class New(GameCommand[Board]):
    """Another deal like this one."""

    action = Action.NEW

    async def apply(self, visit: Visit, game: Game) -> Board:
        return await Deal(Wanted(game.variant, None, game.asked_difficulty, game.take_back), game.id).run(
            visit
        )


class PlayAgain(GameCommand[Board]):
    action = Action.PLAY_AGAIN

    async def apply(self, visit: Visit, game: Game) -> Board:
        wanted = Wanted(game.variant, game.deal, None, game.take_back, game.challenge_id)
        return await Deal(wanted, game.id).run(visit)


class Today(Command[date]):
    async def run(self, visit: Visit) -> date:
        return visit.today


@dataclass(frozen=True)
class OpenDaily(Command[Board]):
    day: date | None = None  # None is today

    async def run(self, visit: Visit) -> Board:
        day = self.day or visit.today
        check_playable(day, visit.today, Contest.DEAL)
        return await show(visit, await dealing.open_daily(visit, day))


@dataclass(frozen=True)
class OpenLesson(Command[Board]):
    number: int = 1

    async def run(self, visit: Visit) -> Board:
        if not 1 <= self.number <= len(PATHS):
            raise Refusal(Why.NO_SUCH_THING)
        visit.spend(NEW_GAMES)
        start = PATHS[self.number - 1].start
        async with visit.change_unless_deleted(await visit.enter()) as change:
            new = NewGame(LESSON.name, start.variant, memo=str(self.number))
            board_id = await dealing.lay_out(change, visit, new, start)
        return await dealing.first_look(visit, board_id)


class GoBack(Command[Board]):
    """From a lesson or a puzzle, to the game that was at hand before."""

    async def run(self, visit: Visit) -> Board:
        game = await store.find(visit, games.main(visit.db, visit.player.id))
        if game and game.is_open and not game.position.is_won:
            return await show(visit, await store.take_in_hand(visit, game))
        return await Resume().run(visit)
