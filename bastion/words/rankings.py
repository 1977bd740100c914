"""The day's two contests, and their champions, in words."""

from bastion.core.scores import Par, Score
from bastion.features.rankings.views import Contest, Period, PeriodWinners, Standing, Titles
from bastion.words import _, in_context, number, plural
from bastion.words.days import day_name, month_name
from bastion.words.puzzles import misses_words
from bastion.words.scores import score_words


def contest_name(contest: Contest) -> str:
    return (
        in_context("a contest", "Mini") if contest is Contest.MINI else in_context("a contest", "Full deal")
    )


def result_words(contest: Contest, score: Score, par: Par | None = None) -> str:
    if contest is Contest.DEAL:
        return score_words(score, par)
    misses = misses_words(score.moves)
    return _("{misses}, aided", misses=misses) if score.aided else misses


def points_words(standing: Standing) -> str:
    points = plural("{count} point", "{count} points", round(standing.points))
    return plural("{points} in {count} day", "{points} in {count} days", standing.days, points=points)


def period_name(crowning: PeriodWinners) -> str:
    if crowning.period is Period.MONTH:
        return month_name(crowning.first_day)
    return _("Week of {day}", day=day_name(crowning.first_day))


def titles_words(titles: Titles) -> str:
    return _(
        "🏆 {contest} titles: weekly **{weeks}** · monthly **{months}**",
        contest=contest_name(titles.contest),
        weeks=number(titles.weeks),
        months=number(titles.months),
    )
