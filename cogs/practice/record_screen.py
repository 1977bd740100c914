"""A player's records."""

import zlib

from bastion.features.home.views import Destination
from bastion.features.practice.views import Record
from bastion.features.rankings.views import Contest
from bastion.words import _
from bastion.words.deal_records import (
    best_lines,
    chart_words,
    charted_wins,
    outcome_words,
    result_name,
    totals_lines,
)
from bastion.words.moves import game_name
from bastion.words.rankings import titles_words
from bastion.words.scores import streak_words
from cogs.home.destinations import destination_button
from cogs.kit.clicks import click_id
from cogs.kit.navigation import menu_button, record_menu
from cogs.kit.screen import MENU_LENGTH, Screen, Upload, menu, option
from renderer import ChartGame


def chart_games(record: Record) -> list[ChartGame]:
    return [ChartGame(win.moves, par.moves, win.aided) for win, par in charted_wins(record)]


def stats_screen(record: Record, chart: bytes | None) -> Screen:
    lines = totals_lines(record)
    if streak := record.daily_streak:
        lines.append(streak_words(streak))
    lines += [titles_words(each) for each in record.titles if each.contest is Contest.DEAL]
    lines += best_lines(record)
    charted = chart_games(record)
    in_words = chart_words(record)
    if record.preferences.text_board and charted:
        lines += ["", in_words]
    recent = record.results[: -MENU_LENGTH - 1 : -1]
    options = [option(result_name(result), str(result.game_id), outcome_words(result)) for result in recent]
    picture = Upload(chart, f"{record.variant}-{zlib.crc32(chart)}.png", in_words) if chart else None
    return Screen(
        title=_("Your {game} record", game=game_name(record.variant)),
        text="\n".join(lines),
        rows=[
            [menu(_("Review a recent game, or play it again"), "recent", options)] if options else [],
            [record_menu(click_id("stats", record.variant))],
            [destination_button(Destination.PLAY, is_next=True), menu_button()],
        ],
        picture=picture,
    )
