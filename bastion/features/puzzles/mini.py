"""The Mini: one puzzle a day for everyone, with one try, ranked by its misses."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.days import open_days
from bastion.core.events import Event, PlayerDeleted
from bastion.core.game import Game, Outcome
from bastion.core.scores import Score
from bastion.core.views import Action
from bastion.engine.notation.vocabulary import Vocabulary
from bastion.features.puzzles.judging import PuzzleMode, PuzzleState, not_stored, steps_of
from bastion.features.puzzles.views import AboutMini
from bastion.features.rankings import fair_play
from bastion.features.rankings.events import MiniSolved
from bastion.features.rankings.rankings import day_standing
from bastion.features.rankings.slots import mini_slot
from bastion.features.rankings.views import Contest
from bastion.services import marks
from data.database import Session
from data.games import StoredGame
from data.rankings import win_facts


@dataclass(frozen=True, slots=True, kw_only=True)
class MiniState(PuzzleState):
    day: date = not_stored()
    is_today: bool = not_stored()  # its day has not ended, wherever its player is


class PastMiniMode(PuzzleMode[MiniState]):
    """A day that was not begun in time counts for no ranking or streak."""

    name = "past-mini"
    ends_when_won = False  # so that it keeps its slot, and the day has no second try
    is_ranked = False

    async def read_state(self, context: Context, stored: StoredGame) -> MiniState:
        if (day := stored.day) is None:
            raise ValueError("it has no day")
        return MiniState.read(
            stored.memo, puzzles=stored.puzzles, day=day, is_today=bool(await context.end_of(day))
        )

    async def about(self, context: Context, game: Game[MiniState]) -> AboutMini:
        state, standing = game.state, None
        if game.position.is_won:
            win = Score(bool(state.hints), state.total_misses)
            standing = await day_standing(context, Contest.MINI, state.day, win, is_ranked=self.is_ranked)
        return AboutMini(steps_of(game), state.miss, state.day, self.is_ranked and state.is_today, standing)

    def allows(self, game: Game[MiniState]) -> set[Action]:
        return {Action.SHARE} if game.position.is_won else super().allows(game)

    def is_live(self, game: Game[MiniState]) -> bool:
        return super().is_live(game) and game.state.is_today

    def make_moves(self, game: Game[MiniState], text: str, vocabulary: Vocabulary) -> Outcome:
        return fair_play.noting_lists(game, super().make_moves(game, text, vocabulary))


class MiniMode(PastMiniMode):
    name = "mini"
    is_ranked = True

    def help_needs_consent(self, game: Game[MiniState]) -> bool:
        return game.state.is_today and not game.state.hints

    def finish(self, game: Game[MiniState], win: Score) -> list[Event]:
        state = game.state
        return [MiniSolved(game.owner.id, state.day, state.total_misses, bool(state.hints), state.is_today)]


MINI, PAST_MINI = MiniMode(), PastMiniMode()


async def opening_state(db: Session, player_id: int, day: date) -> PuzzleState:
    """A Mini that was begun before a deletion starts again aided, and with the misses that it had."""
    misses = await marks.count_on(db, player_id, Contest.MINI, day)
    return PuzzleState() if misses is None else PuzzleState(hints=(0,), earlier_misses=misses)


async def on_event(change: Change, event: Event) -> None:
    """Mark a deleted player's open Minis, since to have made a move is to know some of the answers."""
    if isinstance(event, PlayerDeleted):
        for day in open_days(change.now):
            if (
                game := await win_facts.game_in(change.db, event.player_id, mini_slot(day))
            ) and game.revision:
                misses = 0
                with suppress(TypeError, ValueError):  # a damaged game must not stop a deletion
                    misses = PuzzleState.read(game.memo).total_misses
                await marks.leave(change.db, event.player_id, Contest.MINI, day, misses)
