"""Hints, rewinds and reviews. Each is recorded as help before it is shown."""

from dataclasses import replace

from bastion.core import store
from bastion.core.boards import show
from bastion.core.command import HelpCommand
from bastion.core.context import Context
from bastion.core.game import Game
from bastion.core.limits import HINTS
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.turns import save_with_help
from bastion.core.views import Action, Advice, Board, BoardId


class Hint(HelpCommand[Board]):
    """It counts for nothing if the search cannot tell, or if the player moves during it."""

    action = Action.HINT

    async def apply(self, context: Context, game: Game) -> Board:
        context.spend(HINTS)
        if (known := game.mode.hint(game)) and known.hint:
            game = await store.save(context, replace(known.game, hints=game.hints + 1), known.events)
            return await show(context, game, advice=hints.with_purpose(game.position, known.hint))
        await context.announce_wait(in_public=game.is_public)
        game, advice = await self.act_on(context, game, await hints.advise(context, game))
        if advice.move or advice.blunder:
            try:
                game = await save_with_help(context, replace(game, hints=game.hints + 1))
            except store.Stale:
                await store.load(context, BoardId(game.id))  # it may be gone altogether
                raise Refusal(RefusalCode.MOVED_MEANWHILE) from None
        return await show(context, game, advice=advice)

    async def act_on(self, context: Context, game: Game, advice: Advice) -> tuple[Game, Advice]:
        return game, advice


class Rewind(Hint):
    """Go back to just before the move that lost the game. Redo can still bring it all back."""

    action = Action.REWIND

    async def act_on(self, context: Context, game: Game, advice: Advice) -> tuple[Game, Advice]:
        if not (advice.blunder and advice.blunder.turn):
            return game, advice
        history = await context.search(searches.rewound, game.history, advice.blunder)
        return replace(game, history=history), advice._replace(is_rewound=True)
