"""A leaderboard in words, for either front end."""

from bastion.features.rankings.views import Absence, Contest, Leaderboard, Period
from bastion.words import _, later, number, plural
from bastion.words.days import day_name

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
_ONE_DAYS_RULE = {
    Contest.DEAL: later("Wins with no help first, then fewest moves."),
    Contest.MINI: later("Wins with no help first, then fewest misses."),
}
_POINTS_RULE = {
    Contest.DEAL: later("A day is worth 100 × par ÷ moves, halved with help."),
    Contest.MINI: later("A day is worth 100, less 10 a miss, halved with help."),
}


def leaderboard_title(board: Leaderboard) -> str:
    period = day_name(board.past_day) if board.past_day else _(PERIOD_NAMES[board.period])
    return _("Leaderboard · {period}", period=period)


def place_words(board: Leaderboard) -> str:
    if own := board.ranking.own:
        return _(
            "You are in place {place} of {total}.", place=number(own.place), total=number(board.ranking.total)
        )
    return _(_ABSENCES.get(board.absence or Absence.NO_WIN, _INVITATIONS[board.contest]))


def rule_words(board: Leaderboard) -> str:
    rule = _((_ONE_DAYS_RULE if board.period.is_one_day else _POINTS_RULE)[board.contest])
    if best := board.period.best_days:
        rule += " " + plural("Your best {count} day counts.", "Your best {count} days count.", best)
    return " ".join([rule, _("Admins here can see your tries, undos, time, pasted moves and replay.")])
