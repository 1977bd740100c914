"""Starting and resuming games."""

from dataclasses import dataclass, replace
from typing import cast

from bastion.core import new_games, store
from bastion.core.boards import show
from bastion.core.changes import Change
from bastion.core.command import Command, GameCommand, Question
from bastion.core.context import Context
from bastion.core.events import GameChanged
from bastion.core.game import AnyGame, Game, Status
from bastion.core.limits import NEW_GAMES
from bastion.core.refusals import Refusal
from bastion.core.views import Action, Board, BoardId
from bastion.engine.deals import LAST_DEAL, deal
from bastion.engine.difficulty import Difficulty
from bastion.features.practice import dealing
from bastion.features.practice.deal_mode import DealMode, DealState
from bastion.features.practice.events import DealBegun
from bastion.features.practice.mode import SLOT, PracticeMode
from bastion.features.practice.mode import DealRequest as DealRequest
from bastion.features.practice.refusals import PracticeRefusal, SecretDeal
from bastion.features.practice.views import AboutDeal
from bastion.services.registry import services
from data import games, practice
from data.games import NewGame


class Resume(Command[Board]):
    """Open the unfinished practice game, or else one that was kept aside, or else a new one."""

    async def run(self, context: Context) -> Board:
        game = await new_games.resume(context, SLOT) or await _resume_kept(context)
        return await show(context, game) if game else await Deal(DealRequest()).run(context)


class GoBack(Command[Board]):
    """Go from a level or a puzzle to the game that was current before."""

    async def run(self, context: Context) -> Board:
        game = await store.find(context, games.main(context.db, context.player.id))
        if game and game.is_open and not game.position.is_won:
            return await show(context, await store.set_current(context, game))
        return await Resume().run(context)


@dataclass(frozen=True)
class Deal(Command[Board]):
    """Start a practice game in place of the open one."""

    request: DealRequest
    after: int | None = None  # the game whose button asked
    agreed: bool = False  # to give that game up

    async def run(self, context: Context) -> Board:
        asker = None if self.after is None else await store.load(context, BoardId(self.after))
        request = await _checked(
            context, await self.request.resolve(context, _request_for(asker) if asker else None)
        )
        current = await store.find(context, games.in_slot(context.db, context.player.id, SLOT))
        if current and self._is_served_by(current, request):
            return await show(context, await store.set_current(context, current))
        if current and current.has_moved and not (self.agreed and current.id == self.after):
            raise Question(
                PracticeRefusal.WOULD_GIVE_UP,
                board=await show(context, current),
                go_ahead=Deal(request, current.id, agreed=True),
                is_a_loss=not current.take_back and not current.is_impossible,
            )
        context.spend(NEW_GAMES)
        ticket = await context.enter()
        new = await _choose(context, request, asker)
        try:
            async with context.change_unless_deleted(ticket) as change:
                await _make_room(change, context, current)
                board_id = await new_games.create_game(change, context, new, deal(new.deal, new.variant))
                await change.publish(DealBegun(context.player.id, request.variant, new.deal))
        except _MovedMeanwhile:
            return await replace(self, agreed=False).run(context)
        board = await new_games.show_new_game(context, board_id)
        if current and current.has_moved:
            return replace(board, about=replace(cast(AboutDeal, board.about), given_up=current.id))
        return board

    def _is_served_by(self, current: Game[DealState], request: DealRequest) -> bool:
        """Tell whether the open game is already what was asked for, as it is after a doubled click."""
        is_new = self.after is not None and current.id > self.after
        if request.deal is None and is_new:
            request = replace(request, deal=current.state.deal, difficulty=None)
        return request.is_met_by(cast(DealRequest, _request_for(current)), current.has_moved)


class New(GameCommand[Board]):
    """Deal another game like this one."""

    action = Action.NEW

    async def apply(self, context: Context, game: Game[DealState]) -> Board:
        request = DealRequest(game.variant, None, game.state.asked_difficulty, game.state.take_back)
        return await Deal(request, game.id).run(context)


class PlayAgain(GameCommand[Board]):
    action = Action.PLAY_AGAIN

    async def apply(self, context: Context, game: Game[DealState]) -> Board:
        return await Deal(cast(DealRequest, _request_for(game)), game.id).run(context)


class _MovedMeanwhile(Exception):
    pass


def _request_for(game: AnyGame) -> DealRequest | None:
    return game.mode.request_for(game) if isinstance(game.mode, PracticeMode) else None


async def _resume_kept(context: Context) -> AnyGame | None:
    for game_id in await practice.kept_aside(context.db, context.player.id, SLOT):
        if game := await store.find(context, games.by_id(context.db, game_id)):
            async with context.change() as change:
                if not await games.in_slot(change.db, context.player.id, SLOT):
                    await practice.put_back(change.db, game_id, SLOT)
            return await store.set_current(context, game)
    return None


async def _checked(context: Context, request: DealRequest) -> DealRequest:
    if request.deal is None:
        return request
    if not 1 <= request.deal <= LAST_DEAL:
        raise Refusal(PracticeRefusal.NO_SUCH_DEAL, last=LAST_DEAL)
    if request.difficulty:
        raise Refusal(PracticeRefusal.DEAL_AND_DIFFICULTY)
    if await services(context).calendar.is_secret(request.deal):
        raise SecretDeal(request.deal)
    return request


async def _choose(context: Context, request: DealRequest, asker: AnyGame | None) -> NewGame:
    is_first, asked = not await practice.has_dealt(context.db, context.player.id, SLOT), request.difficulty
    if number := request.deal:
        await dealing.rate(context, request.variant, number)
    else:
        number = await dealing.random_deal(
            context, request.variant, asked or (Difficulty.EASY if is_first else None)
        )
    if asker and isinstance(asker.mode, DealMode) and asker.state.deal == number:
        asked = asker.state.asked_difficulty
    return request.new_game(number)._replace(asked_difficulty=asked)


async def _make_room(change: Change, context: Context, seen: AnyGame | None) -> None:
    """Close the open game, unless the player moved in it on another device while the deal was chosen.

    One whose deal has become the daily cannot be shown, so it is kept for when that day is over.
    """
    if (old := await games.in_slot(change.db, context.player.id, SLOT)) is None:
        return
    if old.has_moved and (seen is None or (old.id, old.revision) != (seen.id, seen.revision)):
        if not await services(context).calendar.is_secret(old.deal):
            raise _MovedMeanwhile
        await practice.keep_aside(change.db, old.id)
    elif await games.close(change.db, old.id, Status.REPLACED, change.now_ms, old.revision):
        await change.publish(GameChanged(old.player_id, old.id, old.revision + 1))
    else:
        raise _MovedMeanwhile
