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
    return plural(
        "Your streak: {count} day (best {best})",
        "Your streak: {count} days (best {best})",
        streak.current,
        best=streak.best,
    )


def fire_words(days: int) -> str:
    return plural("🔥 {count}-day streak", "🔥 {count}-day streak", days)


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
