"""A game as it stands, secrets and all, and the mode that gives it its rules. Neither leaves the door."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar, cast

from bastion.core.advice import Advice
from bastion.core.context import Context
from bastion.core.events import Event
from bastion.core.player import Owner
from bastion.core.preferences import Preferences
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.scores import Score
from bastion.core.views import About, Action, Ending, Outlook
from bastion.engine.aids import Aids, tap
from bastion.engine.cards import Card
from bastion.engine.history import History
from bastion.engine.notation.playing import play_text
from bastion.engine.notation.vocabulary import Vocabulary
from bastion.engine.position import Position
from bastion.engine.rules import Variant
from data.games import StoredGame

State = TypeVar("State")


class Status(StrEnum):
    OPEN = "open"
    WON = "won"
    LOST = "lost"
    ENDED = "ended"
    REPLACED = "replaced"
    DAMAGED = "damaged"


_ENDINGS = {Status.LOST: Ending.LOST, Status.ENDED: Ending.ENDED}


@dataclass(frozen=True, slots=True, kw_only=True)
class Game(Generic[State]):
    id: int
    revision: int
    owner: Owner
    mode: Mode[State]
    state: State  # the mode's own, which the core never looks into
    status: Status
    history: History
    deal: int  # 0 if it is not a numbered deal
    take_back: bool
    is_impossible: bool  # no play could ever have won its deal
    hints: int
    undos: int
    best: Score | None
    best_line: str
    now: int
    preferences: Preferences
    is_current: bool  # commands act on it, and it was last played in the server where its player is now
    was_watched: bool

    @property
    def position(self) -> Position:
        return self.history.position

    @property
    def variant(self) -> Variant:
        return self.position.variant

    @property
    def aids(self) -> Aids:
        return self.mode.fixed_aids or self.preferences.aids(self.take_back)

    @property
    def autoplay(self) -> bool:
        return self.preferences.autoplay and not self.mode.judges_moves

    @property
    def is_public(self) -> bool:
        return self.mode.is_public(self)

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def has_moved(self) -> bool:
        return bool(self.history.turns or self.history.undone)

    @property
    def ending(self) -> Ending | None:
        if self.status in _ENDINGS:
            return _ENDINGS[self.status]
        if self.mode.is_out_of_time(self):
            return Ending.OUT_OF_TIME
        if self.position.is_won:
            return Ending.WON
        return None if self.is_open else Ending.GIVEN_UP if self.has_moved else Ending.REPLACED

    def with_state(self, **changes: Any) -> Game[State]:
        return replace(self, state=replace(cast(Any, self.state), **changes))


AnyGame = Game[Any]


class Outcome(NamedTuple):
    """What a mode has decided, for the core to save and show."""

    game: AnyGame
    events: Sequence[Event] = ()
    held: Card | None = None
    advice: Advice | None = None
    verdict: Outlook | None = None


class Mode(ABC, Generic[State]):
    """One way to play. It only decides: the core loads and saves."""

    name: str  # stored with each game, so it never changes
    is_side_game = False  # leaving it brings back the game that was current before
    ends_when_won = True
    judges_moves = False  # so a tap only picks a card up, and the player chooses its place
    fixed_aids: Aids | None = None  # in place of the player's settings

    @abstractmethod
    async def read_state(self, context: Context, stored: StoredGame) -> State:
        """Return the mode's own state of a stored game, writing nothing."""

    def write_state(self, state: State) -> str:
        """Return the part of the state that a turn can change, which is stored as the game's `memo`."""
        return ""

    @abstractmethod
    async def about(self, context: Context, game: Game[State]) -> About:
        """Say what the player may know of the game, and of its result if it has ended."""

    @abstractmethod
    async def advise(self, context: Context, game: Game[State], *, rewind: bool) -> Outcome:
        """Return a hint. With `rewind`, also go back to before the move that lost the game."""

    async def refuse_stranger(self, context: Context, stored: StoredGame) -> Refusal:
        return Refusal(RefusalCode.NOT_YOUR_GAME)

    async def enter(self, context: Context, game: Game[State]) -> Game[State]:
        """Record that the player is about to see the game or act on it."""
        return game

    def allows(self, game: Game[State]) -> set[Action]:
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

    def refusal_code(self, game: Game[State], action: Action) -> StrEnum:
        """Say why an action is not among those allowed."""
        if not game.is_open:
            return RefusalCode.GAME_OVER
        if game.position.is_won and action in (Action.MOVE, Action.HINT, Action.REWIND):
            return RefusalCode.ALL_HOME
        return _NOT_YET.get(action, RefusalCode.NOT_IN_THIS_GAME)

    def is_public(self, game: Game[State]) -> bool:
        return False

    def is_out_of_time(self, game: Game[State]) -> bool:
        return False

    def is_live(self, game: Game[State]) -> bool:
        """Tell whether showing the game resumes it, rather than looks back at it."""
        return game.ending is None

    def help_needs_consent(self, game: Game[State]) -> bool:
        return False

    def stands_as_at(self, game: Game[State], revision: int) -> bool:
        """Tell whether a board that was drawn at that revision may still be played on."""
        return revision == game.revision

    def tap(self, game: Game[State], card: Card) -> Outcome:
        """Play a card, or pick it up if the player is to say where it goes."""
        move = tap(game.position, card)
        if not game.autoplay:
            return Outcome(game, held=card)
        return Outcome(replace(game, history=game.history.play([move], game.aids)))

    def make_moves(self, game: Game[State], text: str, vocabulary: Vocabulary) -> Outcome:
        return Outcome(replace(game, history=play_text(game.history, text, game.aids, vocabulary)))

    async def before_saving(self, context: Context, before: Game[State], outcome: Outcome) -> Outcome:
        """Add whatever follows from a turn in this mode, or refuse the turn. A new status ends the game."""
        return outcome

    async def after_saving(self, context: Context, outcome: Outcome) -> Outcome:
        """Add extras to the answer. The turn is saved by now, so this must not refuse it."""
        return outcome

    def finish(self, game: Game[State], win: Score) -> list[Event]:
        """Return the events that a win causes."""
        return []


_NOT_YET = {
    Action.UNDO: RefusalCode.NOTHING_TO_UNDO,
    Action.REDO: RefusalCode.NOTHING_TO_REDO,
    Action.RESTART: RefusalCode.AT_THE_START,
    Action.REVIEW: RefusalCode.REVIEW_LATER,
    Action.SHARE: RefusalCode.SHARE_LATER,
}
