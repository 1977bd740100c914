"""Seeing a board, and taking turns on it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bastion.engine.aids import Aids
from bastion.engine.cards import Card
from bastion.engine.history import History
from bastion.engine.notation.vocabulary import ENGLISH, Vocabulary
from bastion.play.door.command import GameCommand
from bastion.play.games import store
from bastion.play.games.game import Game
from bastion.play.games.showing import show
from bastion.play.games.turns import take_turn
from bastion.play.limits import TURNS_A_GAME
from bastion.play.modes.mode import Outcome
from bastion.play.servers import fair_play
from bastion.play.views.board import Action, Board
from bastion.play.visit import Visit


class Show(GameCommand[Board]):
    """Looking back at an old game leaves the live one at hand."""

    async def apply(self, visit: Visit, game: Game) -> Board:
        takes_it_up = game.is_live or self.board is None
        return await show(visit, await store.take_in_hand(visit, game) if takes_it_up else game)


@dataclass(frozen=True)
class Tap(GameCommand[Board]):
    """Plays the card, or picks it up if the player is to say where it goes."""

    card: Card
    action = Action.MOVE

    async def apply(self, visit: Visit, game: Game) -> Board:
        return await _carry_out(visit, game, game.mode.tap(game, self.card))


@dataclass(frozen=True)
class MakeMoves(GameCommand[Board]):
    """One move or many, as typed or as `str(move)` gives."""

    text: str
    vocabulary: Vocabulary = ENGLISH
    action = Action.MOVE

    async def apply(self, visit: Visit, game: Game) -> Board:
        outcome = game.mode.make_moves(game, self.text, self.vocabulary)
        await fair_play.note_list(visit.db, game, outcome.game.history)
        return await _carry_out(visit, game, outcome)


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
        return await _go_to(visit, replace(game, undos=game.undos + 1), game.history.undo())


class Redo(GameCommand[Board]):
    action = Action.REDO

    async def apply(self, visit: Visit, game: Game) -> Board:
        return await _go_to(visit, game, game.history.redo())


class Restart(GameCommand[Board]):
    action = Action.RESTART

    async def apply(self, visit: Visit, game: Game) -> Board:
        if game.history.turns >= TURNS_A_GAME:
            return await _go_to(visit, game, History.begin(game.history.dealt, game.aids))
        return await _go_to(visit, game, game.history.restart(game.aids))


async def _carry_out(visit: Visit, before: Game, outcome: Outcome) -> Board:
    if outcome.game is before:
        return await show(visit, before, held=outcome.held)
    return await take_turn(visit, outcome)


async def _go_to(visit: Visit, game: Game, history: History) -> Board:
    return await take_turn(visit, Outcome(replace(game, history=history)))
