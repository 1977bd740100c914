"""A player's record in Minis and rated puzzles, in either front end."""

from datetime import date

from bastion.core.scores import Streak
from bastion.features.puzzles.views import MiniRecord, MiniResult, PuzzleRecord
from bastion.words import _, number, plural
from bastion.words.days import day_name, month_name
from bastion.words.puzzles import rating_to_go_words
from bastion.words.reasons import IDEAS
from bastion.words.scores import misses_words

_RATINGS_IN_WORDS = 20
_LONGEST_BAR = 8


def daily_streak_words(streak: Streak) -> str:
    return plural(
        "Daily streak: {count} day (best {best})",
        "Daily streak: {count} days (best {best})",
        streak.current,
        best=streak.best,
    )


def mini_totals_words(record: MiniRecord) -> str:
    return _(
        "Minis played **{played}** · perfect **{perfect}**",
        played=number(record.played),
        perfect=number(record.perfect),
    )


def mini_record_lines(record: MiniRecord) -> list[str]:
    if not record.played:
        return [_("No Minis yet. Try today's with /mini.")]
    return [mini_totals_words(record), daily_streak_words(record.streak)]


def spread_lines(record: MiniRecord) -> list[str]:
    """Draw a bar for each number of misses, from none up to the most that the player has had."""
    if not record.played:
        return []
    lines, most, last = [_("**Minis by number of misses**")], max(record.spread), len(record.spread) - 1
    worst = max(misses for misses, count in enumerate(record.spread) if count)
    for misses, count in enumerate(record.spread[: worst + 1]):
        bar = ("🟨" if misses else "🟩") * (
            count if most <= _LONGEST_BAR else -(-count * _LONGEST_BAR // most)
        )
        label = f"`{misses}{'+' if misses == last else ' '}`"
        lines.append(f"{label} {bar} ×{number(count)}" if count else label)
    return lines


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
