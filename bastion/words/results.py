"""Results in words, for either front end."""

from datetime import date
from typing import Literal, NamedTuple

from bastion.features.rankings.views import Absence, Contest, Leaderboard, Period, Standing
from bastion.features.results.views import Comparison, Results
from bastion.words import _, later, number, plural
from bastion.words.days import day_name
from bastion.words.moves import move_words
from bastion.words.puzzles import squares
from bastion.words.rankings import points_words, result_words
from bastion.words.scores import streak_words

PERIOD_NAMES = {
    Period.TODAY: later("Today"),
    Period.YESTERDAY: later("Yesterday"),
    Period.WEEK: later("This week"),
    Period.MONTH: later("This month"),
    Period.ALL_TIME: later("All time"),
}
_ABSENCES = {
    Absence.OPTED_OUT: later("You aren't ranked, since Rankings is off in your /settings."),
    Absence.HIDDEN: later("This server's admins have hidden you from its rankings."),
    Absence.STRUCK: later("An admin has struck your result from this ranking."),
}
_INVITATIONS = {
    Contest.DEAL: later("You aren't ranked here. Win the /daily in this server."),
    Contest.MINI: later("You aren't ranked here. Solve the /mini in this server."),
}
_POINTS_RULE = {
    Contest.DEAL: later("A day is worth 100 × par ÷ moves, halved with help."),
    Contest.MINI: later("A day is worth 100, less 10 a miss, halved with help."),
}


class View(NamedTuple):
    """One of the things that Results can show."""

    kind: Literal["standings", "steps", "champions"]
    period: Period = Period.TODAY
    day: date | None = None


def views(past_day: date | None = None, solved_day: date | None = None) -> dict[View, str]:
    """Name the views on offer, with the past day that is open and the steps of a Mini that is solved."""
    listed = {View("standings", day=past_day): day_name(past_day)} if past_day else {}
    for period, name in PERIOD_NAMES.items():
        listed[View("standings", period)] = _(name)
        if solved_day and period is Period.YESTERDAY:
            listed[View("steps", day=solved_day)] = _("Move by move")
    return listed | {View("champions", each): champions_title(each) for each in (Period.WEEK, Period.MONTH)}


def view_of(board: Leaderboard) -> View:
    return View("standings", board.period, board.past_day)


def ranking_title(board: Leaderboard) -> str:
    period = day_name(board.past_day) if board.past_day else _(PERIOD_NAMES[board.period])
    title, ranking = _("Results · {period}", period=period), board.ranking
    return f"{title} · {ranking.page + 1}/{ranking.pages}" if ranking.pages > 1 else title


def squares_of(results: Results, standing: Standing) -> str:
    steps = results.steps.get(standing.player_id)
    return squares(steps) if steps else ""


def row_words(board: Leaderboard, standing: Standing) -> str:
    """Say what a player is ranked by. The points that break ties are in brackets."""
    if board.period.is_one_day:
        return result_words(board.contest, standing.score, standing.aided)
    spare = round(standing.spare_points)
    return points_words(standing) + (f" (+{number(spare)})" if spare else "")


def place_words(board: Leaderboard) -> str:
    if own := board.ranking.own:
        return _(
            "You are in place {place} of {total}.", place=number(own.place), total=number(board.ranking.total)
        )
    return _(_ABSENCES.get(board.absence or Absence.NO_WIN, _INVITATIONS[board.contest]))


def footnote(board: Leaderboard) -> str:
    return f"{streak_words(board.streak)}. {_rule_words(board)}"


def _rule_words(board: Leaderboard) -> str:
    """Say how points are counted, or for one day what admins can see of a result."""
    if board.period.is_one_day:
        return _("Admins here can see your tries, undos, time, pasted moves and replay.")
    rules = [_(_POINTS_RULE[board.contest])]
    if best := board.period.best_days:
        rules.append(plural("Your best {count} day counts.", "Your best {count} days count.", best))
        rules.append(_("The rest break ties."))
    return " ".join(rules)


def champions_title(period: Period) -> str:
    return _("Monthly champions") if period is Period.MONTH else _("Weekly champions")


def no_champions_words() -> str:
    return _("None yet. Whoever has the most points when a week or a month ends is its champion.")


def comparison_title(compared: Comparison) -> str:
    return f"{_('Move by move')} · {day_name(compared.day)}"


def comparison_summary(compared: Comparison) -> list[str]:
    finished = plural(
        "{count} player here finished this Mini.",
        "{count} players here finished this Mini.",
        compared.players,
    )
    own = _("You: {squares}", squares=squares(compared.own))
    return [own, finished] if compared.players else [own]  # an unranked viewer is not among those counted


def comparison_lines(compared: Comparison) -> list[str]:
    """Say what the picture shows, one step a line."""
    lines = []
    for step, (at_once, miss) in enumerate(compared.steps if compared.players else (), start=1):
        line = plural(
            "Move {step}: {count} player got it right first time.",
            "Move {step}: {count} players got it right first time.",
            at_once,
            step=step,
        )
        if miss:
            move = move_words(miss.position, miss.move)
            line += " " + _("Commonest miss: {move} (×{times}).", move=move, times=number(miss.players))
        lines.append(line)
    return lines
