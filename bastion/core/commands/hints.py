"""Asking for a hint or a rewind. Each is recorded before it is shown."""

from dataclasses import replace

from bastion.core import store
from bastion.core.boards import show
from bastion.core.command import HelpCommand
from bastion.core.context import Context
from bastion.core.game import AnyGame
from bastion.core.limits import HINTS
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Action, Board, BoardId


class Hint(HelpCommand[Board]):
    """A hint counts for nothing if the search cannot tell, or if the player moves during it."""

    action = Action.HINT

    async def apply(self, context: Context, game: AnyGame) -> Board:
        context.spend(HINTS)
        outcome = await game.mode.advise(context, game, rewind=self.action is Action.REWIND)
        advice = outcome.advice
        is_given = bool(advice and (advice.move or advice.blunder))
        if is_given or (advice is None and outcome.events):  # a mode may record the asking alone
            try:
                game = await store.save(
                    context, replace(outcome.game, hints=game.hints + is_given), outcome.events
                )
            except store.Stale:
                await store.load(context, BoardId(game.id))  # it may be gone altogether
                if game.owner.is_group:  # it was someone else who moved
                    raise
                raise Refusal(RefusalCode.MOVED_MEANWHILE) from None
        return await show(context, game, advice=advice)


class Rewind(Hint):
    """Go back to just before the move that lost the game. Redo can still bring it all back."""

    action = Action.REWIND
