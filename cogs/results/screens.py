"""The views of Results. Each has the same menu, which leads to the others."""

import zlib
from collections.abc import Callable
from itertools import groupby

from discord import ButtonStyle

from bastion.features.rankings.views import Absence, Champions, Contest, PeriodWinners, Standing
from bastion.features.results.views import Comparison, Results
from bastion.words import _, in_context, number, plural
from bastion.words.rankings import contest_name, period_name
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
from cogs.kit.clicks import click_id
from cogs.kit.day_buttons import play_id
from cogs.kit.markup import place_mark
from cogs.kit.message_limits import ALT_TEXT, length
from cogs.kit.navigation import link_menu, menu_button
from cogs.kit.panel import panel
from cogs.kit.screen import Control, Screen, Upload, button, option
from cogs.rankings.lines import fitted_names
from renderer.as_preferred import theme_named
from renderer.comparison import draw_comparison
from renderer.standings import StandingsRow, draw_standings


def ranking_screen(results: Results) -> Screen:
    board, ranking = results.board, results.board.ranking
    lines, picture = [], None
    if not ranking.total:
        lines = [_("No wins yet.")]
    elif results.as_text:
        lines = [_text_row(results, each) for each in ranking.standings]
    else:
        picture = _picture(results)
        if leaders := ranking.leaders:
            score = row_words(board, leaders[0])
            lines = [fitted_names(lambda names: f"🥇 {names} · {score}", leaders, lines=2)]

    def page_id(page: int, contest: Contest = board.contest, as_text: bool = results.as_text) -> str:
        return click_id("page", board.period, page, contest, board.past_day, as_text)

    contests = [
        option(contest_name(each), page_id(0, each), chosen=each is board.contest)
        for each in (Contest.MINI, Contest.DEAL)
    ]
    if ranking.total:
        contests.append(_other_form(results.as_text, page_id(0, as_text=not results.as_text)))
    listed = views(board.past_day, board.day if results.can_compare else None)
    return panel(
        ranking_title(board),
        [*lines, place_words(board), f"-# {footnote(board)}"],
        [
            [link_menu(contest_name(board.contest), contests, "contest")],
            [_view_menu(listed, view_of(board), board.contest, results.as_text)],
            [*_invitation(results), *_paging(ranking.page, ranking.pages, page_id), menu_button()],
        ],
        picture,
    )


def steps_screen(compared: Comparison, as_text: bool | None) -> Screen:
    as_text = compared.preferences.text_board if as_text is None else as_text
    lines, picture = comparison_summary(compared), None
    if as_text:
        lines += comparison_lines(compared)
    elif compared.players:
        drawn = draw_comparison(compared.steps, compared.players, theme_named(compared.preferences.cards))
        picture = _upload(drawn, " ".join(comparison_lines(compared)))
    listed = views(compared.day if compared.is_past else None, compared.day)
    other_form = _other_form(as_text, click_id("steps", compared.day, not as_text))
    menu = _view_menu(listed, View("steps", day=compared.day), Contest.MINI, as_text, other_form)
    return panel(comparison_title(compared), lines, [[menu], [menu_button()]], picture)


def champions_screen(champions: Champions) -> Screen:
    lines, period = [], champions.period
    for name, of_period in groupby(champions.crownings, period_name):
        lines += [f"**{name}**", *map(_champions_line, of_period)]
    paging = _paging(champions.page, champions.pages, lambda page: click_id("champions", period, page))
    return panel(
        champions_title(period),
        lines or [no_champions_words()],
        [[_view_menu(views(), View("champions", period), None, None)], [*paging, menu_button()]],
    )


def _view_menu(
    listed: dict[View, str], current: View, contest: Contest | None, as_text: bool | None, *extras: Control
) -> Control:
    def id_of(view: View) -> str:
        match view.kind:
            case "steps":
                return click_id("steps", view.day, as_text)
            case "champions":
                return click_id("champions", view.period)
            case "standings":
                return click_id("page", view.period, 0, contest, view.day, as_text)

    options = [option(label, id_of(view), chosen=view == current) for view, label in listed.items()]
    return link_menu(_("Period"), [*options, *extras])


def _other_form(is_text: bool, custom_id: str) -> Control:
    return option(_("Show as a picture") if is_text else _("Show as text"), custom_id)


def _paging(page: int, pages: int, id_of: Callable[[int], str]) -> list[Control]:
    turns = {page - 1: in_context("button", "Back"), page + 1: in_context("button", "Next")}
    return [button(label, id_of(to)) for to, label in turns.items() if 0 <= to < pages]


def _invitation(results: Results) -> list[Control]:
    """Offer today's contest to a player who has yet to win it."""
    board = results.board
    if board.absence is not Absence.NO_WIN or board.day != board.today or board.ranking.page:
        return []
    custom_id = click_id("mini", board.day) if board.contest is Contest.MINI else play_id(board.day)
    return [button(in_context("button", "Play"), custom_id, ButtonStyle.success)]


def _text_row(results: Results, standing: Standing) -> str:
    """Write a row in at most two lines. Its squares come first, where they cannot wrap."""
    start = f"{place_mark(standing.place)} {squares_of(results, standing)}".rstrip()
    result = row_words(results.board, standing)
    return fitted_names(lambda name: f"{start} {name} · {result}", [standing], lines=2)


def _picture(results: Results) -> Upload:
    board, rows = results.board, []
    for each in board.ranking.with_own:
        score = each.score if board.period.is_one_day else round(each.points)
        rows.append(
            StandingsRow(
                place=each.place,
                names=(each.name or "", *each.other_names),
                score=number(score) + "*" * each.aided,
                squares=squares_of(results, each),
                note=f"+{number(round(each.spare_points))}" if each.spare_points else "",
                is_own=each == board.ranking.own,
            )
        )
    if not board.period.is_one_day:
        heading = in_context("chart", "Points")
    else:
        heading = (
            in_context("chart", "Misses") if board.contest is Contest.MINI else in_context("chart", "Moves")
        )
    legend = f"* {_('with help')}" if any(each.aided for each in board.ranking.with_own) else ""
    return _upload(draw_standings(rows, heading, legend), _alt_text(results))


def _alt_text(results: Results) -> str:
    """List the picture's rows. Names are cut, and then squares left out, so that every row is there."""
    for longest, has_squares in ((32, True), (16, True), (32, False), (12, False)):
        text = "; ".join(
            f"{each.place}. {(each.name or _('Someone'))[:longest]}, "
            + f"{squares_of(results, each) * has_squares} {row_words(results.board, each)}".lstrip()
            for each in results.board.ranking.with_own
        )
        if length(text) <= ALT_TEXT:
            break
    return text


def _upload(picture: bytes, alt_text: str) -> Upload:
    # Clients cache pictures by name, so each different picture gets its own.
    return Upload(picture, f"results-{zlib.crc32(picture):08x}.png", alt_text)


def _champions_line(crowning: PeriodWinners) -> str:
    points = plural("{count} point", "{count} points", round(crowning.champions[0].points))
    contest = contest_name(crowning.contest)
    return fitted_names(lambda names: f"🏆 {names} · {contest} · {points}", crowning.champions, lines=2)
