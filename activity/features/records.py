"""A player's records at the table: Minis, puzzles and whole deals."""

from asyncio import to_thread
from math import ceil

from activity.features.base import Asking, TableFeature
from activity.parts import Json, action, button, choice, group, panel, picture
from bastion.engine.rules import Variant
from bastion.features.practice.commands.records import SeeRecord
from bastion.features.practice.views import Record
from bastion.features.puzzles.commands import SeeMiniRecord, SeePuzzleRecord
from bastion.features.puzzles.views import MiniRecord, PuzzleRecord
from bastion.words import _, in_context, plural
from bastion.words.days import day_name, month_name
from bastion.words.deal_records import chart_words, charted_wins, outcome_words, result_name, totals_lines
from bastion.words.moves import game_name
from bastion.words.puzzle_records import (
    mini_record_lines,
    month_words,
    puzzle_record_lines,
    ratings_words,
)
from bastion.words.rankings import titles_words
from bastion.words.scores import misses_words
from renderer import ChartGame, draw_chart
from renderer.month import draw_month
from renderer.rating_chart import draw_rating_chart

_RECENT_GAMES, _LONGEST_BAR = 6, 6


async def _minis(asking: Asking) -> Json:
    record: MiniRecord = await asking.ask(SeeMiniRecord(await asking.day()))
    months = [
        button(label.format(month_name(month)), action("mini-record", text=str(month)))
        for label, month in (("‹ {}", record.earlier), ("{} ›", record.later))
        if month
    ]
    missed = [
        button(str(day.day), action("mini", text=str(day)), spoken=day_name(day), style="day")
        for day, result in record.days.items()
        if result is None
    ]
    drawn = await to_thread(draw_month, record.month, record.days, record.today)
    return _panel(
        "mini-record",
        mini_record_lines(record),
        group(_("Play a day that you missed"), *missed),
        group(None, *months),
    ) | {"picture": picture(drawn, month_words(record)), "rows": _spread(record.spread)}


def _spread(counts: list[int]) -> list[Json]:
    """Return a row for each count of misses so far. The last stands for that many or more."""
    rows: list[Json] = []
    for misses, count in enumerate(counts):
        if count:
            label = ("≥ " if misses == len(counts) - 1 else "") + misses_words(misses)
            bar = ("🟨" if misses else "🟩") * ceil(count * _LONGEST_BAR / max(*counts, _LONGEST_BAR))
            rows.append({"cells": [label, bar, plural("{count} Mini", "{count} Minis", count)]})
    return rows


async def _puzzles(asking: Asking) -> Json:
    record: PuzzleRecord = await asking.ask(SeePuzzleRecord())
    offers = (
        [button(in_context("button", "Practise weakest idea"), action("practise"))] if record.weakest else []
    )
    offers.append(button(in_context("button", "Next puzzle"), action("puzzle"), style="primary"))
    lines = puzzle_record_lines(record) or [_("No puzzles yet. Try one with /puzzle.")]
    shown = _panel("puzzle-record", lines, group(None, *offers))
    if record.ratings:
        shown["picture"] = picture(await to_thread(draw_rating_chart, record.ratings), ratings_words(record))
    return shown


async def _deals(asking: Asking) -> Json:
    record: Record = await asking.ask(SeeRecord(asking.action.variant))
    games = [
        choice(game_name(each), action("deal-record", variant=each), each is record.variant)
        for each in Variant
    ]
    recent = [
        button(result_name(result), action("show", game=result.game_id), detail=outcome_words(result))
        for result in reversed(record.results[-_RECENT_GAMES:])
    ]
    shown = _panel(
        "deal-record",
        [*totals_lines(record), *map(titles_words, record.titles)],
        group(None, *games),
        group(_("Review a recent game, or play it again"), *recent),
    )
    if wins := [ChartGame(win.moves, par.moves, win.aided) for win, par in charted_wins(record)]:
        shown["picture"] = picture(await to_thread(draw_chart, wins), chart_words(record))
    return shown


def _panel(chosen: str, lines: list[str], *groups: Json) -> Json:
    labels = {
        "mini-record": in_context("a contest", "Mini"),
        "puzzle-record": _("Puzzles"),
        "deal-record": _("Games"),
    }
    tabs = [choice(label, action(name), name == chosen) for name, label in labels.items()]
    return panel(in_context("button", "Record"), lines, *groups) | {"tabs": tabs}


FEATURE = TableFeature(
    panels={"mini-record": _minis, "puzzle-record": _puzzles, "deal-record": _deals},
)
