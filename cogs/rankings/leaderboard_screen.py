"""A page of a server's leaderboard."""

from collections.abc import Callable

from bastion.features.rankings.views import Absence, Contest, Leaderboard, Period
from bastion.words import _, in_context, later, number, plural
from bastion.words.days import day_name
from bastion.words.rankings import contest_name
from bastion.words.scores import streak_words
from cogs.kit.clicks import click_id
from cogs.kit.panel import panel
from cogs.kit.screen import Control, Screen, button, menu, option
from cogs.rankings.lines import standing_line

PERIOD_NAMES = {
    Period.TODAY: later("Today"),
    Period.YESTERDAY: later("Yesterday"),
    Period.WEEK: later("This week"),
    Period.MONTH: later("This month"),
    Period.ALL_TIME: later("All time"),
}
_ABSENCES = {
    Absence.OPTED_OUT: later("You aren't ranked, since Rankings is off in your /settings."),
    Absence.HIDDEN: later("This server's admins have hidden you from its rankings."),
    Absence.STRUCK: later("An admin has struck your result from this ranking."),
}
_INVITATIONS = {
    Contest.DEAL: later("You aren't ranked here. Win the /daily in this server."),
    Contest.MINI: later("You aren't ranked here. Solve the /mini in this server."),
}
_ONE_DAYS_RULE = {
    Contest.DEAL: later("Wins with no help first, then fewest moves."),
    Contest.MINI: later("Wins with no help first, then fewest misses."),
}
_POINTS_RULE = {
    Contest.DEAL: later("A day is worth 100 × par ÷ moves, halved with help."),
    Contest.MINI: later("A day is worth 100, less 10 a miss, halved with help."),
}


def leaderboard_screen(board: Leaderboard) -> Screen:
    period, contest, ranking, day = board.period, board.contest, board.ranking, board.past_day
    in_points, own = not period.is_one_day, ranking.own
    lines = [standing_line(standing, contest, in_points=in_points) for standing in ranking.standings]
    if own and own not in ranking.standings:
        lines += ["…", standing_line(own, contest, in_points=in_points)]
    rule = _((_POINTS_RULE if in_points else _ONE_DAYS_RULE)[contest])
    if best := period.best_days:
        rule += " " + plural("Your best {count} day counts.", "Your best {count} days count.", best)
    notice = _("Admins here can see your tries, undos, time, pasted moves and replay.")
    periods = [
        option(_(name), each, chosen=each is period and not day) for each, name in PERIOD_NAMES.items()
    ]
    other = Contest.MINI if contest is Contest.DEAL else Contest.DEAL
    title = _("Leaderboard · {period}", period=day_name(day) if day else _(PERIOD_NAMES[period]))
    return panel(
        f"{title} · {contest_name(contest)}",
        [
            *(lines or [_("No wins yet.")]),
            "",
            _place(board),
            streak_words(board.streak),
            f"-# {rule} {notice}",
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
    """Give the buttons that turn the pages, or none if there is one page."""
    buttons = [
        button(in_context("button", "Previous"), id_of(max(page - 1, 0)), enabled=page > 0),
        button(f"{page + 1}/{pages}", "idle:page", enabled=False),
        button(in_context("button", "Next"), id_of(page + 1), enabled=page + 1 < pages),
    ]
    return buttons if pages > 1 else []


def _place(board: Leaderboard) -> str:
    if own := board.ranking.own:
        return _(
            "You are in place {place} of {total}.", place=number(own.place), total=number(board.ranking.total)
        )
    return _(_ABSENCES.get(board.absence or Absence.NO_WIN, _INVITATIONS[board.contest]))
