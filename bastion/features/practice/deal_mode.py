"""What every mode of a whole numbered deal shares: hints, the Coach, par and the record of help."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from bastion.core.context import Context
from bastion.core.events import Event
from bastion.core.game import Game, Mode, Outcome
from bastion.core.scores import Par, Score
from bastion.core.views import Outlook
from bastion.engine.aids import with_collecting
from bastion.engine.difficulty import Difficulty, grade
from bastion.engine.history import History
from bastion.engine.solver import Solution, Verdict
from bastion.features.practice.events import DealWon, HelpTaken
from bastion.features.practice.views import AboutDeal
from bastion.services.registry import services
from bastion.services.solver import searches
from data.errors import StorageError
from data.games import StoredGame

# Proving par can cost far more than a whole game's taps, so it waits until a win looks likely.
_CARDS_HOME_BEFORE_PAR = 10
_OUTLOOKS = {Verdict.WINNABLE: Outlook.WINNABLE, Verdict.IMPOSSIBLE: Outlook.LOST}


@dataclass(frozen=True, slots=True, kw_only=True)
class DealState:
    deal: int
    difficulty: Difficulty | None  # None if it is not known, or the deal cannot be won
    par: Par | None
    take_back: bool
    asked_difficulty: Difficulty | None
    aided: bool  # the player has had help with this deal, in this game or another
    was_aided: bool  # the same, as it stood when this game was closed

    @classmethod
    def read(cls, stored: StoredGame, **more: Any) -> Self:
        return cls(
            deal=stored.deal,
            difficulty=grade(stored.level) if stored.level and stored.verdict != Verdict.IMPOSSIBLE else None,
            par=Par.of(stored.par, stored.is_par),
            take_back=stored.take_back,
            asked_difficulty=Difficulty(stored.asked_difficulty) if stored.asked_difficulty else None,
            aided=stored.is_helped,
            was_aided=stored.was_aided,
            **more,
        )


AnyDeal = TypeVar("AnyDeal", bound=DealState)


class DealMode(Mode[AnyDeal]):
    is_in_records = False

    async def about(self, context: Context, game: Game[AnyDeal]) -> AboutDeal:
        state = game.state
        is_best = game.position.is_won and game.best_line == game.history.line_text
        return AboutDeal(
            variant=game.variant,
            deal=state.deal,
            difficulty=state.difficulty,
            par=state.par,
            take_back=state.take_back,
            # A win or a closed game stands as it was, whatever help has come since.
            aided=game.best.aided
            if game.best and is_best
            else state.aided
            if game.is_open
            else state.was_aided,
            is_helped=state.aided,
            best=game.best,
            is_best=is_best,
        )

    def is_coached(self, game: Game[AnyDeal]) -> bool:
        return False

    async def advise(self, context: Context, game: Game[AnyDeal], *, rewind: bool) -> Outcome:
        return _with_help(
            await services(context).adviser.advise(context, game, game.state.deal, rewind=rewind)
        )

    async def before_saving(self, context: Context, before: Game[AnyDeal], outcome: Outcome) -> Outcome:
        if _has_just_come_to_look_good(outcome.game.history):
            services(context).book.prove_par_later(before.variant, before.state.deal)
        return _with_help(outcome) if self.is_coached(before) else outcome

    async def after_saving(self, context: Context, outcome: Outcome) -> Outcome:
        game, verdict = outcome.game, Outlook.UNKNOWN
        if game.position.is_won:
            return outcome._replace(game=game.with_state(par=await _par_after_win(context, game)))
        if not self.is_coached(game):
            return outcome
        async with context.if_there_is_time():
            found = await services(context).workers.run(context.player.id, searches.verdict_of, game.position)
            verdict = _OUTLOOKS.get(found, verdict)
        return outcome._replace(verdict=verdict)

    def finish(self, game: Game[AnyDeal], win: Score) -> list[Event]:
        if game.state.take_back:
            return []
        return [DealWon(game.owner.id, game.variant, game.state.deal, win.moves, win.aided)]


def _with_help(outcome: Outcome) -> Outcome:
    game = outcome.game
    if game.state.aided:
        return outcome
    taken = HelpTaken(game.owner.id, game.variant, game.state.deal)
    return outcome._replace(game=game.with_state(aided=True), events=[*outcome.events, taken])


def _has_just_come_to_look_good(history: History) -> bool:
    """Tell whether the last turn brought enough cards home. After a typed list, par waits for the win."""
    beyond = history.position.cards_home - _CARDS_HOME_BEFORE_PAR
    return 0 <= beyond < len(history.played[-1].moves) - history.played[-1].cost


async def _par_after_win(context: Context, won: Game[DealState]) -> Par | None:
    """Return the deal's par. A win that beats the best known one becomes the one to beat."""
    book, history, deal, par = services(context).book, won.history, won.state.deal, won.state.par
    if par is None:
        async with context.if_there_is_time():
            par = (await book.with_line(won.owner.id, won.variant, deal)).par
    if not (par and par.is_proven):
        book.prove_par_later(won.variant, deal)
    if par and history.moves < par.moves and not won.state.take_back:
        line = tuple(with_collecting(history.dealt, history.line))
        with suppress(StorageError):  # the win is saved, and the player must be told so
            await book.offer(won.variant, deal, Solution(Verdict.WINNABLE, line, False, 0))
        return par._replace(moves=history.moves)
    return par
