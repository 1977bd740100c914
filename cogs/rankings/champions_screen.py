"""Champions: on the first post of a week or a month, and in a server's list of them."""

from collections.abc import Sequence
from itertools import groupby

from bastion.features.rankings.views import Champions, Period, PeriodWinners
from bastion.words import _, in_context, number
from bastion.words.rankings import contest_name, period_name, points_words
from cogs.kit.clicks import click_id
from cogs.kit.markup import NAME_LENGTHS
from cogs.kit.panel import panel
from cogs.kit.screen import Screen, Upload, button
from cogs.rankings.leaderboard_screen import paging
from cogs.rankings.lines import names_in
from renderer.standings import StandingsRow, StandingsTable, draw_standings

_MOST_TIED_SHOWN = 2


def crowning_lines(crownings: Sequence[PeriodWinners], most_names: int, longest: int) -> list[str]:
    lines = []
    for name, of_period in groupby(crownings, period_name):
        lines += ["", _("**Champions · {period}**", period=name)]
        lines += [_line(crowning, most_names, longest) for crowning in of_period]
    return lines


def standings_picture(crownings: Sequence[PeriodWinners], checksum: int) -> Upload:
    tables = [
        StandingsTable(
            period_name(crowning),
            contest_name(crowning.contest),
            [
                StandingsRow(each.place, each.name or "", round(each.points), each.other_names)
                for each in crowning.standings
            ],
        )
        for crowning in crownings
    ]
    in_words = " ".join(
        f"{table.period}, {table.contest}: "
        + "; ".join(f"{row.place}. {row.name}, {number(row.points)}" for row in table.rows)
        + "."
        for table in tables
    )
    # Clients cache pictures by name, so each different picture gets its own.
    return Upload(draw_standings(tables), f"standings-{checksum}.png", in_words)


def champions_screen(champions: Champions) -> Screen:
    lines = []
    for name, of_period in groupby(champions.crownings, period_name):
        lines += [f"**{name}**", *(_line(crowning, _MOST_TIED_SHOWN) for crowning in of_period)]
    periods = {Period.WEEK: in_context("button", "Weeks"), Period.MONTH: in_context("button", "Months")}
    period = champions.period
    return panel(
        _("Champions"),
        lines or [_("None yet. Whoever has the most points when a week or a month ends is its champion.")],
        [
            [
                button(label, click_id("champions", each), enabled=each != period)
                for each, label in periods.items()
            ],
            paging(champions.page, champions.pages, lambda page: click_id("champions", period, page)),
        ],
    )


def _line(crowning: PeriodWinners, most_names: int, longest: int = NAME_LENGTHS[0]) -> str:
    who, best = names_in(crowning.champions, most_names, longest), crowning.champions[0]
    return f"🏆 {who} · {contest_name(crowning.contest)} · {points_words(best)}"
