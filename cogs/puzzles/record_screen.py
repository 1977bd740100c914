"""A player's puzzle rating, and what they find hardest."""

import zlib

from bastion.engine.rules import Variant
from bastion.features.puzzles.views import PuzzleRecord
from bastion.words import _, in_context, number
from bastion.words.moves import game_name
from bastion.words.reasons import IDEAS
from cogs.kit.clicks import click_id
from cogs.kit.panel import panel
from cogs.kit.screen import Screen, Upload, button

_IN_WORDS = 20


def summary(record: PuzzleRecord) -> list[str]:
    lines = []
    if record.ratings:
        tried, won = number(len(record.ratings)), number(record.won)
        lines.append(
            _(
                "Puzzle rating **{rating}** · won {won} of {tried}",
                rating=record.ratings[-1],
                won=won,
                tried=tried,
            )
        )
    if weakest := record.weakest:
        idea = _(IDEAS[weakest.idea])
        lines.append(
            _(
                "Weakest idea: **{idea}** (won {won} of {tried})",
                idea=idea,
                won=weakest.won,
                tried=weakest.tried,
            )
        )
    return lines


def rating_picture(record: PuzzleRecord, chart: bytes) -> Upload:
    return Upload(chart, f"rating-{zlib.crc32(chart)}.png", _in_words(record))


def puzzle_record_screen(record: PuzzleRecord, more: list[str], chart: bytes | None) -> Screen:
    lines = summary(record) + more or [_("No puzzles yet. Try one with /puzzle.")]
    if record.ratings and not chart:
        lines.append(_in_words(record))
    games = button(
        in_context("button", "{game} record", game=game_name(Variant.BASTION)),
        click_id("stats", Variant.BASTION),
    )
    return panel(_("Your puzzles"), lines, [[games]], rating_picture(record, chart) if chart else None)


def _in_words(record: PuzzleRecord) -> str:
    return _("Your rating, oldest first: {ratings}", ratings=", ".join(map(str, record.ratings[-_IN_WORDS:])))
