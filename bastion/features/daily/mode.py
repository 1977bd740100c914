"""The daily: one private game a day, which can be won again and again, and whose number is a secret."""

from bastion.core.events import Event
from bastion.core.game import Game
from bastion.core.mode import Mode
from bastion.core.scores import Score
from bastion.core.views import Action
from bastion.features.daily.views import AboutDaily
from bastion.features.practice.events import DealWon
from bastion.features.rankings.events import DayWon


class PastDaily(Mode):
    """A day that was not begun in time, and counts for no ranking, streak or record."""

    name = "past-daily"
    may_hold_a_secret_deal = True
    ends_when_won = False

    def about(self, game: Game) -> AboutDaily:
        assert game.day
        ends_at = game.ends_at if self.keeps_streak else None
        return AboutDaily(game.day, None if game.is_secret else game.deal, ends_at)

    def allows(self, game: Game) -> set[Action]:
        actions = super().allows(game) | {Action.NEW}
        if game.best:
            actions.add(Action.SHARE)
        if game.position.is_won or not game.is_secret:
            actions.add(Action.REVIEW)
        return actions

    def finish(self, game: Game, win: Score) -> list[Event]:
        return [DealWon(game.player_id, game.variant, game.deal, win.moves, win.aided)]


class Daily(PastDaily):
    name = "daily"
    is_in_records = keeps_streak = True

    def help_needs_consent(self, game: Game) -> bool:
        return game.is_today and not game.aided

    def finish(self, game: Game, win: Score) -> list[Event]:
        assert game.day
        day_won = DayWon(game.player_id, game.day, win.moves, win.aided, in_time=game.is_today)
        return [*super().finish(game, win), day_won]


DAILY, PAST_DAILY = Daily(), PastDaily()
