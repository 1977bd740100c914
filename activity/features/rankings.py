"""A day's leaderboard at the table."""

from datetime import date

from activity.features.base import Asking, Section, TableFeature
from activity.parts import Json, action, button, choice, group, panel, present
from bastion.core.scores import Score
from bastion.features.rankings.commands.leaderboards import SeeLeaderboard
from bastion.features.rankings.views import Contest, Leaderboard, Standing
from bastion.words import _, in_context, number
from bastion.words.leaderboards import leaderboard_title, place_words, rule_words
from bastion.words.rankings import contest_name, result_words
from bastion.words.scores import streak_words


def leaderboard_button(contest: Contest, day: str = "") -> Json:
    return button(in_context("button", "Leaderboard"), action("standings", name=contest, text=day))


def results_button(day: date | None = None, contest: Contest | None = None) -> Json:
    return button(
        in_context("button", "Results"), action("standings", name=contest or "", text=str(day or ""))
    )


async def _standings(asking: Asking) -> Json:
    asked = asking.action
    contest = Contest.MINI if asked.name == Contest.MINI else Contest.DEAL
    board: Leaderboard = await asking.ask(
        SeeLeaderboard(page=asked.number, contest=contest, day=await asking.day())
    )
    ranking, own = board.ranking, board.ranking.own

    def show(contest: Contest, page: int = 0) -> Json:
        return action("standings", name=contest, number=page, text=asked.text)

    def row(standing: Standing) -> Json:
        result = result_words(contest, Score(standing.aided, standing.moves))
        cells = [number(standing.place), standing.name or _("Someone"), result]
        return present(cells=cells, own=standing == own or None)

    listed = ranking.standings + ([own] if own and own not in ranking.standings else [])
    turns = {
        ranking.page - 1: in_context("button", "Previous"),
        ranking.page + 1: in_context("button", "Next"),
    }
    paging = [
        button(label, show(contest, page)) for page, label in turns.items() if 0 <= page < ranking.pages
    ]
    contests = [
        choice(contest_name(each), show(each), each is contest) for each in (Contest.MINI, Contest.DEAL)
    ]
    lines = [
        None if listed else _("No wins yet."),
        place_words(board),
        streak_words(board.streak),
        rule_words(board),
    ]
    return panel(leaderboard_title(board), lines, group(None, *paging)) | {
        "tabs": contests,
        "rows": [row(standing) for standing in listed],
    }


FEATURE = TableFeature(
    panels={"standings": _standings}, menu=lambda: {Section.TODAY: [leaderboard_button(Contest.MINI)]}
)
