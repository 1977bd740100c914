"""Seeing a board, and taking turns on it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bastion.core import store
from bastion.core.boards import show
from bastion.core.command import GameCommand
from bastion.core.context import Context
from bastion.core.elsewhere import elsewhere_in
from bastion.core.game import AnyGame, Outcome
from bastion.core.limits import TURNS_A_GAME, TYPED_CHARACTERS
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.turns import take_turn
from bastion.core.views import Action, Board
from bastion.engine.aids import Aids
from bastion.engine.cards import Card
from bastion.engine.history import History
from bastion.engine.notation.tokens import MAX_LENGTH
from bastion.engine.notation.vocabulary import ENGLISH, Vocabulary


class Show(GameCommand[Board]):
    """Show a game. Looking back at an old one leaves the live one current."""

    async def apply(self, context: Context, game: AnyGame) -> Board:
        resumes = game.mode.is_live(game) or self.board is None
        return await show(context, await store.set_current(context, game) if resumes else game)


@dataclass(frozen=True)
class Tap(GameCommand[Board]):
    """Play the card, or pick it up if the player is to say where it goes."""

    card: Card
    action = Action.MOVE

    async def apply(self, context: Context, game: AnyGame) -> Board:
        return await take_turn(context, game, game.mode.tap(game, self.card))


@dataclass(frozen=True)
class MakeMoves(GameCommand[Board]):
    """Play one move or many, as typed or as `str(move)` gives."""

    text: str
    vocabulary: Vocabulary = ENGLISH
    action = Action.MOVE

    async def apply(self, context: Context, game: AnyGame) -> Board:
        context.spend(TYPED_CHARACTERS, min(len(self.text), MAX_LENGTH))
        return await take_turn(context, game, game.mode.make_moves(game, self.text, self.vocabulary))


@dataclass(frozen=True)
class Suggest(GameCommand[list[str]]):
    """Suggest ways to go on typing. `wording` is given only what is on the board."""

    typed: str
    wording: Callable[[History, str, Aids], list[str]]
    action = Action.MOVE

    async def apply(self, context: Context, game: AnyGame) -> list[str]:
        return self.wording(game.history, self.typed, game.aids)


class MoveElsewhere(GameCommand[Board]):
    """Send the card that has just moved to its next possible place instead. It counts as no undo."""

    action = Action.MOVE

    async def apply(self, context: Context, game: AnyGame) -> Board:
        if Action.UNDO not in game.mode.allows(game) or (elsewhere := elsewhere_in(game)) is None:
            raise Refusal(RefusalCode.NOT_IN_THIS_GAME)
        return await _go_to(context, game, game.history.undo().play([elsewhere.move], game.aids))


class Undo(GameCommand[Board]):
    action = Action.UNDO

    async def apply(self, context: Context, game: AnyGame) -> Board:
        return await _go_to(context, game, game.history.undo(), undos=1)


class Redo(GameCommand[Board]):
    action = Action.REDO

    async def apply(self, context: Context, game: AnyGame) -> Board:
        return await _go_to(context, game, game.history.redo())


class Restart(GameCommand[Board]):
    action = Action.RESTART

    async def apply(self, context: Context, game: AnyGame) -> Board:
        if game.history.turns >= TURNS_A_GAME:
            return await _go_to(context, game, History.begin(game.history.dealt, game.aids))
        return await _go_to(context, game, game.history.restart(game.aids))


class Peek(GameCommand[Board]):
    """Show a game without making it current, so that a table which merely follows it changes nothing."""

    async def apply(self, context: Context, game: AnyGame) -> Board:
        return await show(context, game)


async def _go_to(context: Context, game: AnyGame, history: History, undos: int = 0) -> Board:
    return await take_turn(context, game, Outcome(replace(game, history=history, undos=game.undos + undos)))
