"""The daily deal: one private game a day, which can be won again and again, and whose number is a secret."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from bastion.core.context import Context
from bastion.core.events import Event
from bastion.core.game import Game, Outcome
from bastion.core.scores import Score
from bastion.core.views import Action
from bastion.engine.notation.vocabulary import Vocabulary
from bastion.features.daily.views import AboutDaily
from bastion.features.practice.deal_mode import DealMode, DealState
from bastion.features.rankings import fair_play
from bastion.features.rankings.events import DayWon
from bastion.features.rankings.rankings import deal_standing
from bastion.services.registry import services
from data.games import StoredGame


@dataclass(frozen=True, slots=True, kw_only=True)
class DailyState(DealState):
    day: date
    ends_at: datetime | None  # of its day, unless that has ended wherever its player is
    is_secret: bool


class PastDailyMode(DealMode[DailyState]):
    """A day that was not begun in time counts for no ranking, streak or record."""

    name = "past-daily"
    ends_when_won = is_ranked = False

    async def read_state(self, context: Context, stored: StoredGame) -> DailyState:
        if (day := stored.day) is None:
            raise ValueError("it has no day")
        is_secret = context.is_still_open(day) or await services(context).calendar.is_secret(stored.deal)
        return DailyState.read(stored, day=day, ends_at=await context.end_of(day), is_secret=is_secret)

    async def about(self, context: Context, game: Game[DailyState]) -> AboutDaily:
        state, about, standing = game.state, await super().about(context, game), None
        if game.position.is_won:
            win = Score(about.aided, game.history.moves)
            standing = await deal_standing(context, state.day, win, is_ranked=self.is_ranked)
        return AboutDaily(
            **vars(replace(about, deal=None) if state.is_secret else about),
            day=state.day,
            ends_at=state.ends_at if self.is_ranked else None,
            standing=standing,
        )

    def allows(self, game: Game[DailyState]) -> set[Action]:
        actions = super().allows(game) | {Action.NEW}
        if game.best:
            actions.add(Action.SHARE)
        if game.position.is_won or not game.state.is_secret:
            actions.add(Action.REVIEW)
        return actions

    def is_live(self, game: Game[DailyState]) -> bool:
        return super().is_live(game) and game.state.ends_at is not None

    def make_moves(self, game: Game[DailyState], text: str, vocabulary: Vocabulary) -> Outcome:
        return fair_play.noting_lists(game, super().make_moves(game, text, vocabulary))


class DailyMode(PastDailyMode):
    name = "daily"
    is_in_records = is_ranked = True

    def help_needs_consent(self, game: Game[DailyState]) -> bool:
        return game.state.ends_at is not None and not game.state.aided

    def finish(self, game: Game[DailyState], win: Score) -> list[Event]:
        day_won = DayWon(game.owner.id, game.state.day, win.moves, win.aided, game.state.ends_at is not None)
        return [*super().finish(game, win), day_won]


DAILY, PAST_DAILY = DailyMode(), PastDailyMode()
