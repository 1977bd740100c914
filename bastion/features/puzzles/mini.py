"""The Mini: one puzzle a day for everyone, with one try, ranked by its misses."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from bastion.core import new_games, store
from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.days import open_days
from bastion.core.events import Event, PlayerDeleted
from bastion.core.game import AnyGame, Game, Outcome
from bastion.core.limits import NEW_GAMES
from bastion.core.scores import Score
from bastion.core.views import Action
from bastion.engine import puzzles as making
from bastion.engine.notation.vocabulary import Vocabulary
from bastion.features.puzzles.dealing import set_puzzle
from bastion.features.puzzles.judging import PuzzleMode, PuzzleState, feedback_of, not_stored, steps_of
from bastion.features.puzzles.records import week_of
from bastion.features.puzzles.views import AboutMini, NextMini, Week
from bastion.features.rankings import fair_play
from bastion.features.rankings.events import DayBegun, MiniSolved
from bastion.features.rankings.rankings import mini_standing
from bastion.features.rankings.slots import mini_slot
from bastion.features.rankings.views import Contest
from bastion.services import marks
from bastion.services.registry import services
from data import puzzles, reminders
from data.database import Session
from data.errors import StorageError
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
        state = game.state
        about = AboutMini(steps_of(game), feedback_of(game), state.day, self.is_ranked and state.is_today)
        if not game.position.is_won:
            return about
        standing = await mini_standing(context, state.day, is_ranked=self.is_ranked)
        return replace(about, standing=standing, next_mini=await _next_mini(context, state.day))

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


async def _next_mini(context: Context, day: date) -> NextMini | None:
    if day < context.today:
        return None
    db, player_id = context.db, context.player.id
    week: Week = {}
    offers_reminder = False
    with suppress(StorageError):  # the win is saved by now, and must be shown
        week = await week_of(db, player_id, day)
        offers_reminder = await reminders.is_offered(db, player_id)
    return NextMini(week, int(context.zone.end_of(day).timestamp()) - context.now, offers_reminder)


async def mini_of(context: Context, day: date) -> str:
    """Return a day's Mini as it is stored, making it first if nobody has asked for it before."""
    if (puzzle := await puzzles.mini(context.db, day)) is None:
        await context.announce_wait()
        puzzle = (await services(context).workers.make(context.player.id, making.mini, day)).write()
        await puzzles.add_mini(context.db, day, puzzle)
    return puzzle


async def open_mini(context: Context, day: date) -> AnyGame:
    if game := await new_games.resume(context, mini_slot(day)):
        # One that was opened where its day had ended becomes ranked where it has not, unless it is over.
        if game.mode is PAST_MINI and game.state.is_today and not game.position.is_won:
            return await new_games.change_mode(context, game, MINI)
        return game
    context.spend(NEW_GAMES)
    ticket = await context.enter()
    puzzle = await mini_of(context, day)
    mode = MINI if await context.end_of(day) else PAST_MINI
    async with context.change_unless_deleted(ticket) as change:
        state = replace(await _opening_state(change.db, context.player.id, day), puzzles=puzzle)
        board = await set_puzzle(change, context, mode, mini_slot(day), state, day)
        await change.publish(DayBegun(context.player.id, day))
    return await store.load(context, board)


async def _opening_state(db: Session, player_id: int, day: date) -> PuzzleState:
    """Start with help after a look at the solution, or after a deletion, whose misses then still count."""
    misses = await marks.count_on(db, player_id, Contest.MINI, day)
    has_help = misses is not None or await puzzles.has_watched_solution(db, player_id, day)
    return PuzzleState(hints=(0,) if has_help else (), earlier_misses=misses or 0)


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
