"""Results at the table: a server's rankings, a Mini's steps compared, and past champions."""

from asyncio import to_thread
from collections.abc import Callable
from datetime import date

from activity.features.base import Asking, TableFeature
from activity.parts import Json, action, button, choice, group, panel, picture, present
from bastion.core.commands.time import Today
from bastion.features.rankings.commands.leaderboards import SeeChampions
from bastion.features.rankings.views import Champions, Contest, Period, PeriodWinners, Standing
from bastion.features.results.commands import Compare, SeeResults
from bastion.features.results.views import Comparison, Results
from bastion.words import _, in_context, number
from bastion.words.rankings import contest_name, period_name, points_words
from bastion.words.results import (
    View,
    champions_title,
    comparison_lines,
    comparison_summary,
    comparison_title,
    footnote,
    no_champions_words,
    place_words,
    ranking_title,
    row_words,
    squares_of,
    view_of,
    views,
)
from renderer.as_preferred import theme_named
from renderer.comparison import draw_comparison

_MOST_TIED_SHOWN = 5


def results_button(day: date | None = None, contest: Contest | None = None) -> Json:
    return button(in_context("button", "Results"), _action(View("standings", day=day), contest))


async def _ranking(asking: Asking) -> Json:
    contest = next((each for each in Contest if each == asking.action.name), None)
    results: Results = await asking.ask(
        SeeResults(_period(asking), contest, await asking.day(), asking.action.number, as_text=False)
    )
    board, ranking, view = results.board, results.board.ranking, view_of(results.board)

    def row(standing: Standing) -> Json:
        result = f"{squares_of(results, standing)} {row_words(board, standing)}".lstrip()
        cells = [number(standing.place), standing.name or _("Someone"), result]
        return present(cells=cells, own=standing == ranking.own or None)

    return panel(
        ranking_title(board),
        [None if ranking.total else _("No wins yet."), place_words(board), footnote(board)],
        _paging(ranking.page, ranking.pages, lambda page: _action(view, board.contest, page)),
        _views(views(board.past_day, board.day if results.can_compare else None), view, board.contest),
    ) | {
        "tabs": [
            choice(contest_name(each), _action(view, each), each is board.contest)
            for each in (Contest.MINI, Contest.DEAL)
        ],
        "rows": [row(standing) for standing in ranking.with_own],
    }


async def _steps(asking: Asking) -> Json:
    compared: Comparison = await asking.ask(Compare(await asking.day() or await asking.ask(Today())))
    listed = views(compared.day if compared.is_past else None, compared.day)
    others = _views(listed, View("steps", day=compared.day), Contest.MINI)
    shown = panel(comparison_title(compared), comparison_summary(compared), others)
    if not compared.players:
        return shown
    theme = theme_named(compared.preferences.cards)
    drawn = await to_thread(draw_comparison, compared.steps, compared.players, theme)
    return shown | {"picture": picture(drawn, " ".join(comparison_lines(compared)))}


async def _champions(asking: Asking) -> Json:
    period = Period.MONTH if _period(asking) is Period.MONTH else Period.WEEK
    champions: Champions = await asking.ask(SeeChampions(period, asking.action.number))
    view = View("champions", period)

    def row(crowning: PeriodWinners) -> Json:
        names = ", ".join(each.name or _("Someone") for each in crowning.champions[:_MOST_TIED_SHOWN])
        if len(crowning.champions) > _MOST_TIED_SHOWN:
            names = _("{names} and others", names=names)
        title = f"{period_name(crowning)} · {contest_name(crowning.contest)}"
        return {"cells": ["🏆", f"{names} · {points_words(crowning.champions[0])}", title]}

    return panel(
        champions_title(period),
        [] if champions.crownings else [no_champions_words()],
        _paging(champions.page, champions.pages, lambda page: _action(view, None, page)),
        _views(views(), view, None),
    ) | {"rows": [row(each) for each in champions.crownings]}


def _period(asking: Asking) -> Period:
    return next((each for each in Period if each == asking.action.value), Period.TODAY)


def _action(view: View, contest: Contest | None, page: int = 0) -> Json:
    return action(view.kind, value=view.period, text=str(view.day or ""), name=contest or "", number=page)


def _views(listed: dict[View, str], current: View, contest: Contest | None) -> Json:
    return group(
        None, *(choice(label, _action(each, contest), each == current) for each, label in listed.items())
    )


def _paging(page: int, pages: int, action_of: Callable[[int], Json]) -> Json:
    turns = {page - 1: in_context("button", "Back"), page + 1: in_context("button", "Next")}
    return group(None, *(button(label, action_of(to)) for to, label in turns.items() if 0 <= to < pages))


FEATURE = TableFeature(
    panels={"standings": _ranking, "steps": _steps, "champions": _champions},
)
