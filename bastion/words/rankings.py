"""The day's two contests, and their champions, in words."""

from bastion.core.refusals import Refusal
from bastion.core.scores import Score
from bastion.features.rankings.refusals import RankingRefusal
from bastion.features.rankings.views import Contest, DayStanding, Period, PeriodWinners, Standing, Titles
from bastion.words import _, in_context, later, number, plural
from bastion.words.base import FeatureWords
from bastion.words.days import day_name, month_name
from bastion.words.scores import misses_words, score_words, streak_line, streak_words


def contest_name(contest: Contest) -> str:
    return (
        in_context("a contest", "Mini") if contest is Contest.MINI else in_context("a contest", "Full deal")
    )


def result_words(contest: Contest, score: int, aided: bool) -> str:
    """Write a day's result, whose score is the full deal's moves or the Mini's misses."""
    if contest is Contest.DEAL:
        return score_words(Score(aided, score))
    return _("{misses}, with help", misses=misses_words(score)) if aided else misses_words(score)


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


def standing_words(standing: DayStanding | None, *, is_closed: bool) -> str:
    is_unranked, streak, ranking, is_first = standing or DayStanding()
    facts = []
    if ranking and (own := ranking.own):
        facts.append(_("Place {place} of {total} here", place=own.place, total=ranking.total))
    if is_unranked:
        facts.append(_("unranked"))
    if is_closed:
        facts.append(_("The ranking has closed"))
    if streak and streak.current:
        facts.append(streak_line(streak, is_new=not is_closed and not is_unranked))
    if is_first:
        facts.append(_("🌱 Your first Mini").replace(" ", "\u00a0"))  # so that it wraps whole
    return " · ".join(facts)


def _no_server(refusal: Refusal) -> str:
    return " ".join([streak_words(refusal.values["streak"]) + ".", _("For a leaderboard, ask in a server.")])


WORDS = FeatureWords(
    refusals={
        RankingRefusal.NO_SERVER: _no_server,
        RankingRefusal.COMPARE_LATER: later("Finish that day's /mini first."),
        RankingRefusal.COMPARE_IN_A_SERVER: later("To compare with others, open the /mini in a server."),
        RankingRefusal.NO_RESULT: later("That member has no ranked result here for that day."),
        RankingRefusal.SERVER_DORMANT: later(
            "I am no longer in this server. Ask an admin to add me back to see its rankings."
        ),
    }
)
