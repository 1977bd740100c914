"""The Mini: one puzzle a day for everyone, with one try, ranked by its misses."""

from bastion.core.events import Event
from bastion.core.game import Game
from bastion.core.scores import Score
from bastion.core.views import Action
from bastion.features.puzzles.judging import Judged, Memo, steps_of
from bastion.features.puzzles.views import AboutMini
from bastion.features.rankings.events import MiniSolved


class PastMini(Judged):
    """A day that was not begun in time, and counts for no ranking or streak."""

    name = "past-mini"
    ends_when_won = False  # so that it keeps its slot, and the day has no second try

    def about(self, game: Game) -> AboutMini:
        assert game.day
        return AboutMini(steps_of(game), game.day, is_ranked=self.keeps_streak and game.is_today)

    def allows(self, game: Game) -> set[Action]:
        return {Action.SHARE} if game.position.is_won else super().allows(game)


class Mini(PastMini):
    name = "mini"
    keeps_streak = True

    def help_needs_consent(self, game: Game) -> bool:
        return game.is_today and not Memo.of(game).hints

    def finish(self, game: Game, win: Score) -> list[Event]:
        assert game.day
        memo = Memo.of(game)
        return [MiniSolved(game.player_id, game.day, memo.total_misses, bool(memo.hints), game.is_today)]


MINI, PAST_MINI = Mini(), PastMini()
