"""A page of a server's leaderboard."""

from bastion.play.views.scores import Leaderboard, Period
from bastion.words import _, in_context, later, number
from bastion.words.scores import streak_words
from cogs.kit.clicks import click_id
from cogs.screens.markup import standing_line
from cogs.screens.panel import panel
from cogs.screens.screen import Screen, button, menu, option

PERIOD_NAMES = {
    Period.TODAY: later("Today"),
    Period.YESTERDAY: later("Yesterday"),
    Period.WEEK: later("This week"),
    Period.MONTH: later("This month"),
    Period.ALL_TIME: later("All time"),
}


def leaderboard_screen(leaderboard: Leaderboard) -> Screen:
    period, ranking = leaderboard.period, leaderboard.ranking
    in_points, own = not period.is_one_day, ranking.own
    lines = [standing_line(standing, in_points=in_points) for standing in ranking.standings]
    if own and own not in ranking.standings:
        lines += ["…", standing_line(own, in_points=in_points)]
    if own:
        place = _(
            "You are in place {place} of {total}.", place=number(own.place), total=number(ranking.total)
        )
    else:
        place = _("You aren't ranked here. Win the /daily in this server, with Rankings on in /settings.")
    rule = (
        _("A day is worth 100 × par ÷ moves, halved if aided.")
        if in_points
        else _("Unaided first, then fewest moves.")
    )
    page, pages = ranking.page, ranking.pages
    paging = [
        button(
            in_context("button", "Previous"), click_id("page", period, max(page - 1, 0)), enabled=page > 0
        ),
        button(f"{page + 1}/{pages}", "idle:page", enabled=False),
        button(in_context("button", "Next"), click_id("page", period, page + 1), enabled=page + 1 < pages),
    ]
    periods = [option(_(name), each, chosen=each is period) for each, name in PERIOD_NAMES.items()]
    return panel(
        _("Leaderboard · {period}", period=_(PERIOD_NAMES[period])),
        [*(lines or [_("No wins yet.")]), "", place, streak_words(leaderboard.streak), f"-# {rule}"],
        [[menu(_("Period"), "period", periods)], paging if pages > 1 else []],
    )
