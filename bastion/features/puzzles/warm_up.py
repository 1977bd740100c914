"""Three tiny boards for someone who has never played, which lead into the Mini."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from bastion.core import new_games, store
from bastion.core.context import Context
from bastion.core.events import Event
from bastion.core.game import AnyGame, Game, Outcome
from bastion.core.limits import NEW_GAMES
from bastion.core.refusals import Refusal
from bastion.engine.puzzles import advise, warm_ups
from bastion.features.puzzles.dealing import set_puzzle
from bastion.features.puzzles.judging import PuzzleMode, feedback_of, steps_of
from bastion.features.puzzles.mini import open_mini
from bastion.features.puzzles.series import SeriesState, next_puzzle
from bastion.features.puzzles.views import AboutWarmUp, Steps
from data.errors import StorageError
from data.games import StoredGame


@dataclass(frozen=True, slots=True)
class WarmUpBoardWon(Event):
    player_id: int
    number: int  # from 1
    steps: Steps


@dataclass(frozen=True, slots=True, kw_only=True)
class WarmUpState(SeriesState):
    past_day: str = ""  # of the Mini that was asked for, unless that was today's

    @property
    def leads_to(self) -> date | None:
        return date.fromisoformat(self.past_day) if self.past_day else None


class WarmUpMode(PuzzleMode[WarmUpState]):
    name = "warm-up"

    async def read_state(self, context: Context, stored: StoredGame) -> WarmUpState:
        return WarmUpState.read(stored.memo, puzzles=stored.puzzles)

    async def about(self, context: Context, game: Game[WarmUpState]) -> AboutWarmUp:
        reached, boards = game.state.reached, warm_ups()
        basic, puzzle = boards[reached]
        lesson = reached + 1, len(boards), basic, advise(puzzle, puzzle.position).move.card
        return AboutWarmUp(steps_of(game), feedback_of(game), *lesson, game.state.leads_to)

    async def before_saving(self, context: Context, before: Game[WarmUpState], outcome: Outcome) -> Outcome:
        game = outcome.game
        if not game.position.is_won:
            return outcome
        won = WarmUpBoardWon(game.owner.id, game.state.reached + 1, steps_of(game))
        onward = game if game.state.is_at_the_last else next_puzzle(game).with_state(hints=())
        return outcome._replace(game=onward, events=[*outcome.events, won])

    async def after_saving(self, context: Context, outcome: Outcome) -> Outcome:
        if outcome.game.position.is_won:
            with suppress(Refusal, StorageError):  # the finished warm-up has a button for the Mini
                mini = await open_mini(context, outcome.game.state.leads_to or context.today)
                return Outcome(mini.with_state(previous_board=feedback_of(outcome.game)))
        return outcome


WARM_UP = WarmUpMode()


async def open_warm_up(context: Context, day: date) -> AnyGame:
    past_day = str(day) if day < context.today else ""
    slot = f"warm-up {past_day}".strip()
    if game := await new_games.resume(context, slot):
        return game
    context.spend(NEW_GAMES)
    state = WarmUpState(puzzles="\n".join(each.puzzle.write() for each in warm_ups()), past_day=past_day)
    async with context.change_unless_deleted(await context.enter()) as change:
        board = await set_puzzle(change, context, WARM_UP, slot, state)
    return await store.load(context, board)
