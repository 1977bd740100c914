"""Seeing a board, and taking turns on it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bastion.engine.aids import Aids, tap
from bastion.engine.cards import Card
from bastion.engine.history import History
from bastion.engine.notation.playing import play_text
from bastion.engine.notation.vocabulary import ENGLISH, Vocabulary
from bastion.play.door.command import GameCommand
from bastion.play.games import store
from bastion.play.games.game import Game
from bastion.play.games.showing import show
from bastion.play.games.turns import take_turn
from bastion.play.limits import TURNS_A_GAME
from bastion.play.views.board import Action, Board
from bastion.play.visit import Visit


class Show(GameCommand[Board]):
    """Looking back at an old game leaves the live one at hand."""

    async def apply(self, visit: Visit, game: Game) -> Board:
        takes_it_up = game.is_live or self.board is None
        return await show(visit, await store.take_in_hand(visit, game) if takes_it_up else game)


@dataclass(frozen=True)
class Tap(GameCommand[Board]):
    """Plays the card, or picks it up if Autoplay is off."""

    card: Card
    action = Action.MOVE

    async def apply(self, visit: Visit, game: Game) -> Board:
        move = tap(game.position, self.card)
        if not game.mode.autoplay(game.preferences):
            return await show(visit, game, held=self.card)
        return await take_turn(visit, game, game.history.play([move], game.aids))


@dataclass(frozen=True)
class MakeMoves(GameCommand[Board]):
    """One move or many, as typed or as `str(move)` gives."""

    text: str
    vocabulary: Vocabulary = ENGLISH
    action = Action.MOVE

    async def apply(self, visit: Visit, game: Game) -> Board:
        return await take_turn(visit, game, play_text(game.history, self.text, game.aids, self.vocabulary))


@dataclass(frozen=True)
class Suggest(GameCommand[list[str]]):
    """Ways to go on typing. `wording` is given only what is on the board."""

    typed: str
    wording: Callable[[History, str, Aids], list[str]]
    action = Action.MOVE

    async def apply(self, visit: Visit, game: Game) -> list[str]:
        return self.wording(game.history, self.typed, game.aids)


class Undo(GameCommand[Board]):
    action = Action.UNDO

    async def apply(self, visit: Visit, game: Game) -> Board:
        return await take_turn(visit, replace(game, undos=game.undos + 1), game.history.undo())


class Redo(GameCommand[Board]):
    action = Action.REDO

    async def apply(self, visit: Visit, game: Game) -> Board:
        return await take_turn(visit, game, game.history.redo())


class Restart(GameCommand[Board]):
    action = Action.RESTART

    async def apply(self, visit: Visit, game: Game) -> Board:
        if game.history.turns >= TURNS_A_GAME:
            return await take_turn(visit, game, History.begin(game.history.dealt, game.aids))
        return await take_turn(visit, game, game.history.restart(game.aids))
