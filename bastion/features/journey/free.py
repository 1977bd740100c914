"""The levels after the first chapter, which are played freely, as a whole game is."""

import json
from dataclasses import dataclass, fields
from enum import StrEnum

from bastion.core.advice import with_purpose
from bastion.core.context import Context
from bastion.core.events import Event
from bastion.core.game import Game, Mode, Outcome
from bastion.core.scores import Score
from bastion.core.views import Action
from bastion.engine.aids import Aids
from bastion.engine.history import History
from bastion.engine.levels import level
from bastion.features.journey.events import LevelWon
from bastion.features.journey.refusals import JourneyRefusal
from bastion.features.journey.stars import most_moves_for_two, stars_for_moves
from bastion.features.journey.views import AboutLevel, Mistake, Standing
from bastion.services.registry import services
from bastion.services.solver.plan_shortener import rest_of
from data.games import StoredGame

_MISSED_PARS_BEFORE_AN_OFFER = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class LevelState:
    """The fields' names are keys in the database, so they never change."""

    number: int
    best: int = 0
    is_reached: bool = False
    moves_made: int = 0  # in every try, those undone too
    missed_pars: int = 0
    helped_tries: tuple[int, ...] = ()  # Undo can go back over a restart, so earlier tries are remembered
    mistake: Mistake | None = None  # just taken back, and not stored

    @property
    def par(self) -> int:
        return level(self.number).par

    @property
    def has_tried(self) -> bool:
        return self.moves_made >= self.par


_STORED = [each.name for each in fields(LevelState) if each.name != "mistake"]


class LevelMode(Mode[LevelState]):
    name = "level"
    is_side_game = True
    ends_when_won = False  # one game serves every try
    fixed_aids = Aids()

    async def read_state(self, context: Context, stored: StoredGame) -> LevelState:
        values = json.loads(stored.memo)
        return LevelState(**values | {"helped_tries": tuple(values["helped_tries"])})

    def write_state(self, state: LevelState) -> str:
        return json.dumps({name: getattr(state, name) for name in _STORED})

    async def about(self, context: Context, game: Game[LevelState]) -> AboutLevel:
        state = game.state
        may_skip = state.is_reached and state.has_tried and not state.best
        return AboutLevel(
            Standing(level(state.number), _stars(game), state.best, state.is_reached, may_skip),
            most_moves_for_two(state.par),
            _is_helped(game),
            offers_mistake(game),
            state.mistake,
        )

    def refusal_code(self, game: Game[LevelState], action: Action) -> StrEnum:
        if action in (Action.REVIEW, Action.SHARE):
            return JourneyRefusal.NOT_IN_A_LEVEL
        return super().refusal_code(game, action)

    async def advise(self, context: Context, game: Game[LevelState], *, rewind: bool) -> Outcome:
        played = level(game.state.number)
        if rest := rest_of(played.position, played.solution, game.position):
            return Outcome(with_help(game), advice=with_purpose(game.position, rest[0]))
        outcome = await services(context).adviser.advise(context, game, 0, rewind=rewind)
        is_given = outcome.advice and (outcome.advice.move or outcome.advice.blunder)
        return outcome._replace(game=with_help(outcome.game)) if is_given else outcome

    async def before_saving(self, context: Context, before: Game[LevelState], outcome: Outcome) -> Outcome:
        game, state = outcome.game, outcome.game.state
        history = game.history
        if history.at_start and not history.undone:  # a restart, which begins a new try
            earlier = tuple(each for each in state.helped_tries if each < _try_number(history))
            return outcome._replace(game=game.with_state(helped_tries=earlier))
        if history.turns > before.history.turns:
            game = game.with_state(
                moves_made=state.moves_made + max(0, history.moves - before.history.moves),
                missed_pars=state.missed_pars + (_has_missed_par(game) and not _has_missed_par(before)),
            )
        if game.position.is_won:
            game = game.with_state(best=max(state.best, _stars(game)))
        return outcome._replace(game=game)

    def finish(self, game: Game[LevelState], win: Score) -> list[Event]:
        return [LevelWon(game.owner.id, game.state.number, _stars(game))]


LEVEL = LevelMode()


def offers_mistake(game: Game[LevelState]) -> bool:
    return game.state.missed_pars >= _MISSED_PARS_BEFORE_AN_OFFER and _has_missed_par(game)


def with_help(game: Game[LevelState]) -> Game[LevelState]:
    return game.with_state(helped_tries=tuple({*game.state.helped_tries, _try_number(game.history)}))


def _is_helped(game: Game[LevelState]) -> bool:
    return bool(game.state.helped_tries) and _try_number(game.history) in game.state.helped_tries


def _try_number(history: History) -> int:
    return sum(turn.is_deal for turn in history.played)


def _has_missed_par(game: Game[LevelState]) -> bool:
    return game.history.moves + (not game.position.is_won) > game.state.par


def _stars(game: Game[LevelState]) -> int:
    if not game.position.is_won:
        return 0
    return stars_for_moves(game.history.moves, game.state.par, is_helped=_is_helped(game))
