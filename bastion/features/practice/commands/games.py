"""Starting and resuming games."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bastion.core import new_games, store
from bastion.core.boards import show
from bastion.core.changes import Change
from bastion.core.command import Command, GameCommand
from bastion.core.context import Context
from bastion.core.events import GameChanged
from bastion.core.game import Game, State
from bastion.core.limits import NEW_GAMES
from bastion.core.refusals import Refusal
from bastion.core.views import Action, Board, BoardId
from bastion.engine.deals import LAST_DEAL, deal
from bastion.engine.difficulty import Difficulty
from bastion.engine.position import Variant
from bastion.features.challenges.mode import CHALLENGE
from bastion.features.challenges.refusals import ChallengeRefusal
from bastion.features.practice import dealing
from bastion.features.practice.mode import PRACTICE
from bastion.features.practice.refusals import PracticeRefusal
from data import challenges, games, practice
from data.games import NewGame


class DealRequest(NamedTuple):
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

    wanted: DealRequest
    after: int | None = None  # the game whose button asked
    agreed: bool = False  # to give that game up

    async def run(self, context: Context) -> Board:
        asker = None if self.after is None else await store.load(context, BoardId(self.after))
        wanted = await self._checked(context, asker)
        current = await store.find(context, games.in_slot(context.db, context.player.id, PRACTICE.slot))
        if current and self._is_served_by(current, wanted):
            return await show(context, await store.set_current(context, current))
        if current and current.has_moved and not (self.agreed and current.id == self.after):
            go_ahead = Deal(wanted, current.id, agreed=True)
            board = await show(context, current)
            raise Refusal(
                PracticeRefusal.WOULD_GIVE_UP, board=board, go_ahead=go_ahead, is_a_loss=not current.take_back
            )
        context.spend(NEW_GAMES)
        ticket = await context.enter()
        new = await self._choose(context, wanted, asker)
        try:
            async with context.change_unless_deleted(ticket) as change:
                await _make_room(change, context, current)
                board_id = await new_games.create_game(change, context, new, deal(new.deal, new.variant))
        except _MovedMeanwhile:
            return await replace(self, agreed=False).run(context)
        board = await new_games.show_new_game(context, board_id)
        return replace(board, given_up=current.id) if current and current.has_moved else board

    async def _checked(self, context: Context, asker: Game | None) -> DealRequest:
        wanted = self.wanted
        if wanted.challenge_id:
            is_theirs = asker is not None and asker.challenge_id == wanted.challenge_id
            if challenge := await challenges.get(context.db, wanted.challenge_id):
                if challenge.server_id != context.player.server_id and not is_theirs:
                    raise Refusal(ChallengeRefusal.CHALLENGE_ELSEWHERE)
                wanted = DealRequest(Variant(challenge.variant), challenge.deal, challenge_id=challenge.id)
            elif is_theirs:
                wanted = wanted._replace(challenge_id=None)
            else:
                raise Refusal(ChallengeRefusal.CHALLENGE_GONE)
        if wanted.deal is None:
            return wanted
        if not 1 <= wanted.deal <= LAST_DEAL:
            raise Refusal(PracticeRefusal.NO_SUCH_DEAL, last=LAST_DEAL)
        if wanted.difficulty:
            raise Refusal(PracticeRefusal.DEAL_AND_DIFFICULTY)
        if await context.app.calendar.is_secret(wanted.deal):
            raise store.SecretDeal(wanted.deal)
        return wanted

    def _is_served_by(self, current: Game, wanted: DealRequest) -> bool:
        """Whether the open game is already what was asked for, as it is after a doubled click."""
        kind = wanted.variant, wanted.take_back, wanted.challenge_id
        if (current.variant, current.take_back, current.challenge_id) != kind:
            return False
        if wanted.deal:
            return current.deal == wanted.deal and (bool(wanted.challenge_id) or not current.has_moved)
        return self.after is not None and current.id > self.after and not current.has_moved

    async def _choose(self, context: Context, wanted: DealRequest, asker: Game | None) -> NewGame:
        is_first = not await practice.has_dealt(context.db, context.player.id, PRACTICE.slot)
        if number := wanted.deal:
            await dealing.rate(context, wanted.variant, number)
        else:
            difficulty = wanted.difficulty or (Difficulty.EASY if is_first else None)
            number = await dealing.random_deal(context, wanted.variant, difficulty)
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


async def _make_room(change: Change, context: Context, seen: Game | None) -> None:
    """The player may have moved on another device while the deal was being chosen."""
    if old := await games.in_slot(change.db, context.player.id, PRACTICE.slot):
        is_as_seen = seen is not None and (old.id, old.revision) == (seen.id, seen.revision)
        if old.has_moved and not is_as_seen and not await context.app.calendar.is_secret(old.deal):
            raise _MovedMeanwhile
        if not await games.close(change.db, old.id, State.REPLACED, change.now_ms, old.revision):
            raise _MovedMeanwhile
        await change.publish(GameChanged(old.player_id, old.id, old.revision + 1))


class Resume(Command[Board]):
    """The unfinished practice game, or else a new one."""

    async def run(self, context: Context) -> Board:
        game = await new_games.resume(context, PRACTICE.slot)
        return await show(context, game) if game else await Deal(DealRequest()).run(context)


class New(GameCommand[Board]):
    """Another deal like this one."""

    action = Action.NEW

    async def apply(self, context: Context, game: Game) -> Board:
        return await Deal(
            DealRequest(game.variant, None, game.asked_difficulty, game.take_back), game.id
        ).run(context)


class PlayAgain(GameCommand[Board]):
    action = Action.PLAY_AGAIN

    async def apply(self, context: Context, game: Game) -> Board:
        wanted = DealRequest(game.variant, game.deal, None, game.take_back, game.challenge_id)
        return await Deal(wanted, game.id).run(context)


class GoBack(Command[Board]):
    """From a lesson or a puzzle, to the game that was at hand before."""

    async def run(self, context: Context) -> Board:
        game = await store.find(context, games.main(context.db, context.player.id))
        if game and game.is_open and not game.position.is_won:
            return await show(context, await store.set_current(context, game))
        return await Resume().run(context)
