"""A page of a server's leaderboard."""

from collections.abc import Callable

from bastion.features.rankings.views import Contest, Leaderboard
from bastion.words import _, in_context
from bastion.words.leaderboards import PERIOD_NAMES, leaderboard_title, place_words, rule_words
from bastion.words.rankings import contest_name
from bastion.words.scores import streak_words
from cogs.kit.clicks import click_id
from cogs.kit.panel import panel
from cogs.kit.screen import Control, Screen, button, menu, option
from cogs.rankings.lines import standing_line


def leaderboard_screen(board: Leaderboard) -> Screen:
    period, contest, ranking, day = board.period, board.contest, board.ranking, board.past_day
    in_points, own = not period.is_one_day, ranking.own
    lines = [standing_line(standing, contest, in_points=in_points) for standing in ranking.standings]
    if own and own not in ranking.standings:
        lines += ["…", standing_line(own, contest, in_points=in_points)]
    periods = [
        option(_(name), each, chosen=each is period and not day) for each, name in PERIOD_NAMES.items()
    ]
    other = Contest.MINI if contest is Contest.DEAL else Contest.DEAL
    return panel(
        f"{leaderboard_title(board)} · {contest_name(contest)}",
        [
            *(lines or [_("No wins yet.")]),
            "",
            place_words(board),
            streak_words(board.streak),
            f"-# {rule_words(board)}",
        ],
        [
            [menu(_("Period"), click_id("period", contest), periods)],
            [
                button(contest_name(other), click_id("page", period, 0, other, day)),
                button(in_context("button", "Champions"), "champions"),
            ],
            paging(ranking.page, ranking.pages, lambda page: click_id("page", period, page, contest, day)),
        ],
    )


def paging(page: int, pages: int, id_of: Callable[[int], str]) -> list[Control]:
    """Return the buttons that turn the pages, or none if there is one page."""
    buttons = [
        button(in_context("button", "Previous"), id_of(max(page - 1, 0)), enabled=page > 0),
        button(f"{page + 1}/{pages}", "idle:page", enabled=False),
        button(in_context("button", "Next"), id_of(page + 1), enabled=page + 1 < pages),
    ]
    return buttons if pages > 1 else []
