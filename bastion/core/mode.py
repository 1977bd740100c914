"""What every mode must say. Modes only decide: the door loads and saves."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from bastion.core.events import Event
from bastion.core.game import Game
from bastion.core.preferences import Preferences
from bastion.core.scores import Score
from bastion.core.views import Action
from bastion.engine.aids import Aids, tap
from bastion.engine.cards import Card
from bastion.engine.moves import Move
from bastion.engine.notation.playing import play_text
from bastion.engine.notation.vocabulary import Vocabulary

if TYPE_CHECKING:
    pass


class Outcome(NamedTuple):
    """What a mode has decided, for the door to save and show."""

    game: Game
    events: Sequence[Event] = ()
    held: Card | None = None
    miss: Miss | None = None
    hint: Move | None = None


class Mode(ABC):
    name: str  # stored with each game, so it never changes
    is_in_records = False
    is_side_game = False  # leaving it brings back the game that was at hand before
    may_be_watched = False
    may_be_coached = False
    may_hold_a_secret_deal = False
    ends_when_won = True
    keeps_streak = False

    @abstractmethod
    def about(self, game: Game) -> About:
        """What the player is told of it, without its secrets."""

    def allows(self, game: Game) -> set[Action]:
        if not game.is_open:
            return set()
        history, in_play = game.history, not game.position.is_won
        chances = {
            Action.MOVE: in_play,
            Action.TAKE_BACK: in_play and game.take_back,
            Action.HINT: in_play,
            Action.REWIND: in_play,
            Action.UNDO: history.turns,
            Action.REDO: history.undone,
            Action.RESTART: not history.at_start,
        }
        return {action for action, is_there in chances.items() if is_there}

    def aids(self, preferences: Preferences, take_back: bool) -> Aids:
        return Aids(preferences.auto_collect, preferences.auto_complete, take_back)

    def autoplay(self, preferences: Preferences) -> bool:
        return preferences.autoplay

    def is_out_of_time(self, game: Game) -> bool:
        return False

    def tap(self, game: Game, card: Card) -> Outcome:
        move = tap(game.position, card)
        if not self.autoplay(game.preferences):
            return Outcome(game, held=card)
        return Outcome(replace(game, history=game.history.play([move], game.aids)))

    def make_moves(self, game: Game, text: str, vocabulary: Vocabulary) -> Outcome:
        return Outcome(replace(game, history=play_text(game.history, text, game.aids, vocabulary)))

    def hint(self, game: Game) -> Outcome | None:
        """None leaves it to the solver."""
        return None

    def help_needs_consent(self, game: Game) -> bool:
        return False

    def finish(self, game: Game, win: Score) -> list[Event]:
        """What a win means."""
        return []
