"""A player's record in Minis, and their puzzle rating."""

import zlib
from datetime import date

from discord import ButtonStyle

from bastion.features.puzzles.views import MiniRecord, MiniResult, PuzzleRecord
from bastion.words import _, in_context
from bastion.words.days import day_name
from bastion.words.puzzle_records import (
    mini_record_lines,
    mini_result_words,
    month_words,
    puzzle_record_lines,
    ratings_words,
    spread_words,
)
from cogs.kit.board_controls import Rows
from cogs.kit.clicks import click_id
from cogs.kit.navigation import menu_button, record_menu
from cogs.kit.panel import panel
from cogs.kit.screen import MENU_LENGTH, Control, Screen, Upload, button, menu, option


def puzzle_record_screen(record: PuzzleRecord, more: list[str], chart: bytes | None) -> Screen:
    lines = puzzle_record_lines(record) + more or [_("No puzzles yet. Try one with /puzzle.")]
    if record.ratings and not chart:
        lines.append(ratings_words(record))
    picture = Upload(chart, f"rating-{zlib.crc32(chart)}.png", ratings_words(record)) if chart else None
    onward = (
        button(in_context("button", "Practise weakest idea"), "practise", ButtonStyle.primary)
        if record.weakest
        else button(in_context("button", "Play"), "puzzle", ButtonStyle.primary)
    )
    rows = [[record_menu("puzzle-stats")], [onward, menu_button()]]
    return panel(_("Your record") if more else _("Your puzzles"), lines, rows, picture)


def month_screen(record: MiniRecord, titles: list[str], month: bytes | None) -> Screen:
    lines = [*mini_record_lines(record), *([spread_words(record)] if record.played else []), *titles]
    picture = Upload(month, f"month-{zlib.crc32(month)}.png", month_words(record)) if month else None
    turns = ((in_context("button", "Back"), record.earlier), (in_context("button", "Next"), record.later))
    months = [button(label, click_id("mini-stats", each)) for label, each in turns if each]
    rows = [*_day_menus(record), [record_menu("mini-stats")], [*months, menu_button()]]
    text = "\n".join(lines + ([] if month else [month_words(record)]))
    return Screen(title=_("Your Mini record"), text=text, picture=picture, rows=rows)


def _day_menus(record: MiniRecord) -> Rows:
    """List the month's days, newest first. A long month needs a second menu."""
    days, rows = sorted(record.days, reverse=True), []
    for first in range(0, len(days), MENU_LENGTH):
        part = days[first : first + MENU_LENGTH]
        # The days come first, since a phone cuts a long placeholder short.
        placeholder = f"{part[-1].day}–{part[0].day} · {_('Play or review a day')}"
        options = [_day_option(day, record.days[day]) for day in part]
        rows.append([menu(placeholder, click_id("mini-day", first), options)])
    return rows


def _day_option(day: date, result: MiniResult | None) -> Control:
    return option(day_name(day), str(day), mini_result_words(result) if result else _("Not solved yet"))
