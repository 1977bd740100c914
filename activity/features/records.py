"""A player's records at the table: Minis, puzzles and whole deals."""

from asyncio import to_thread
from calendar import monthrange
from datetime import date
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
    mini_result_words,
    puzzle_record_lines,
    ratings_words,
)
from bastion.words.rankings import titles_words
from bastion.words.scores import misses_words
from renderer import ChartGame, draw_chart
from renderer.rating_chart import draw_rating_chart

_RECENT_GAMES, _LONGEST_BAR = 6, 6


async def _minis(asking: Asking) -> Json:
    record: MiniRecord = await asking.ask(SeeMiniRecord(await asking.day()))
    months = [
        button(label.format(month_name(month)), action("mini-record", text=str(month)))
        for label, month in (("‹ {}", record.earlier), ("{} ›", record.later))
        if month
    ]
    shown = _panel("mini-record", mini_record_lines(record), _calendar(record), group(None, *months))
    return shown | {"rows": _spread(record.spread)}


def _calendar(record: MiniRecord) -> Json:
    """Return the month as buttons. Each day shows its misses, in brackets if late, and opens its Mini."""
    first_weekday, length = monthrange(record.month.year, record.month.month)
    days = [_day_button(record, record.month.replace(day=number)) for number in range(1, length + 1)]
    weekdays = [name.strip() for name in _("Mon, Tue, Wed, Thu, Fri, Sat, Sun").split(",")]
    title = f"{month_name(record.month)} · {_('Misses each day')}"
    return group(title, *days) | {"calendar": {"weekdays": weekdays, "blanks": first_weekday}}


def _day_button(record: MiniRecord, day: date) -> Json:
    label, opens = str(day.day), action("mini", text=str(day))
    if (result := record.days.get(day)) is None:
        return button(label, opens, enabled=day in record.days, spoken=day_name(day), style="day")
    return button(
        label,
        opens,
        detail=str(result.misses) if result.in_time else f"({result.misses})",
        spoken=f"{day_name(day)}: {mini_result_words(result)}",
        style="day" if not result.in_time else "day perfect" if result.is_perfect else "day solved",
    )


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
    offers.append(button(in_context("button", "Play"), action("puzzle"), style="primary"))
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
