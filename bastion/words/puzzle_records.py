"""A player's record in Minis and rated puzzles, in either front end."""

from datetime import date

from bastion.features.puzzles.views import MiniRecord, MiniResult, PuzzleRecord
from bastion.words import _, number
from bastion.words.days import day_name, month_name
from bastion.words.puzzles import rating_to_go_words
from bastion.words.reasons import IDEAS
from bastion.words.scores import misses_words, streak_words

_RATINGS_IN_WORDS = 20


def mini_totals_words(record: MiniRecord) -> str:
    return _(
        "Minis played **{played}** · perfect **{perfect}**",
        played=number(record.played),
        perfect=number(record.perfect),
    )


def mini_record_lines(record: MiniRecord) -> list[str]:
    if not record.played:
        return [_("No Minis yet. Try today's with /mini.")]
    return [mini_totals_words(record), streak_words(record.streak)]


def spread_words(record: MiniRecord) -> str:
    """Say how many Minis had each number of misses."""
    last = len(record.spread) - 1
    counts = (
        f"`{misses}{'+' * (misses == last)}` ×{number(count)}"
        for misses, count in enumerate(record.spread)
        if count
    )
    return _("By misses: {counts}", counts=" · ".join(counts))


def mini_result_words(result: MiniResult) -> str:
    notes = [_("with help")] * result.had_help + [_("late")] * (not result.in_time)
    return " · ".join([misses_words(result.misses), *notes])


def month_words(record: MiniRecord) -> str:
    """Say what the picture of the month shows."""
    played = [_day_words(day, result) for day, result in record.days.items() if result]
    return "; ".join([month_name(record.month), *played])


def _day_words(day: date, result: MiniResult) -> str:
    return f"{day_name(day)}: {mini_result_words(result)}"


def puzzle_record_lines(record: PuzzleRecord) -> list[str]:
    lines, won, tried = [], number(record.won), number(record.tried)
    if record.ratings:
        rating = record.ratings[-1]
        lines.append(
            _("Puzzle rating **{rating}** · won {won} of {tried}", rating=rating, won=won, tried=tried)
        )
    elif record.tried:
        lines += [
            _("Puzzles: won {won} of {tried}", won=won, tried=tried),
            rating_to_go_words(record.puzzles_to_go),
        ]
    if weakest := record.weakest:
        lines.append(
            _(
                "Weakest idea: **{idea}** (perfect in {won} of {tried})",
                idea=_(IDEAS[weakest.idea]),
                won=weakest.won,
                tried=weakest.tried,
            )
        )
    return lines


def ratings_words(record: PuzzleRecord) -> str:
    ratings = ", ".join(map(str, record.ratings[-_RATINGS_IN_WORDS:]))
    return _("Your rating, oldest first: {ratings}", ratings=ratings)
