"""The daily deal at the table."""

from dataclasses import replace

from activity.features.base import Asking, Section, TableFeature
from activity.features.practice import DealButtons
from activity.features.rankings import leaderboard_button
from activity.parts import Json, action, button
from bastion.core.views import Action, Board
from bastion.features.daily.commands import OpenDaily
from bastion.features.daily.views import AboutDaily
from bastion.features.rankings.views import Contest
from bastion.words import _, in_context
from bastion.words.scores import score_words


class DailyButtons(DealButtons[AboutDaily]):
    def welcome(self, about: AboutDaily) -> str:
        if about.ends_at is None:
            return super().welcome(about)
        return (
            _("Your best: {score}.", score=score_words(about.best)) if about.best else _("Fewest moves wins.")
        )

    def after_the_game(self, board: Board, about: AboutDaily) -> list[Json]:
        """New is among the tools, so the day's leaderboard can have its place."""
        if not (about.standing and about.standing.ranking):
            return super().after_the_game(board, about)
        offers = super().after_the_game(replace(board, actions=board.actions - {Action.NEW}), about)
        return [*offers, leaderboard_button(Contest.DEAL, str(about.day))]


async def _open(asking: Asking) -> OpenDaily:
    return OpenDaily(await asking.day())


FEATURE = TableFeature(
    boards={AboutDaily: DailyButtons()},
    commands={"daily": _open},
    menu=lambda: {Section.TODAY: [button(in_context("button", "Full deal"), action("daily"))]},
)
