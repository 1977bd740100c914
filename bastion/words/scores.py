"""Scores, pars and streaks in words."""

from bastion.core.scores import Par, Score, Streak
from bastion.engine.difficulty import Difficulty
from bastion.words import _, in_context, plural


def moves_words(moves: int) -> str:
    return plural("{count} move", "{count} moves", moves)


def par_words(par: Par) -> str:
    return (
        _("par {moves}", moves=par.moves)
        if par.is_proven
        else plural("best known: {count} move", "best known: {count} moves", par.moves)
    )


def score_words(score: Score, par: Par | None = None) -> str:
    moves = moves_words(score.moves) + (f" ({par_words(par)})" if par else "")
    return _("{moves}, with help", moves=moves) if score.aided else moves


def streak_words(streak: Streak) -> str:
    words = plural(
        "Your streak: {count} day (best {best})",
        "Your streak: {count} days (best {best})",
        streak.current,
        best=streak.best,
    )
    return survival_words(words, streak)


def survival_words(length: str, streak: Streak) -> str:
    """Add to a streak's length that it has survived a missed day, if it has."""
    return _("{streak}, despite a missed day", streak=length) if streak.has_survived else length


def fire_words(days: int) -> str:
    return plural("🔥 {count}-day streak", "🔥 {count}-day streak", days)


def streak_line(streak: Streak, *, is_new: bool = False) -> str:
    """Say how long a streak is, and whether it has survived a miss. A new milestone is cheered."""
    line = survival_words(fire_words(streak.current), streak)
    return _("{streak}. A milestone!", streak=line) if is_new and streak.is_milestone else line


def difficulty_name(difficulty: Difficulty) -> str:
    match difficulty:
        case Difficulty.EASY:
            return in_context("a deal", "easy")
        case Difficulty.MEDIUM:
            return in_context("a deal", "medium")
        case Difficulty.HARD:
            return in_context("a deal", "hard")


def misses_words(misses: int) -> str:
    return plural("{count} miss", "{count} misses", misses) if misses else _("no misses")
