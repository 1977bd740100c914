"""The Mini: one puzzle a day for everyone, with one try, ranked by its misses."""

from datetime import date

from bastion.play.events import Event, MiniSolved
from bastion.play.games.game import Game
from bastion.play.modes.judging import Judged, Memo, steps_of
from bastion.play.views.about import AboutMini
from bastion.play.views.board import Action
from bastion.play.views.scores import Score


def mini_slot(day: date) -> str:
    return f"mini {day}"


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
