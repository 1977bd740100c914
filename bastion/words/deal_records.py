"""A player's record in whole deals, for either front end."""

from bastion.core.scores import Par, Score
from bastion.features.practice.views import Record, Result
from bastion.words import _, number, percent
from bastion.words.days import day_name, short_day_name
from bastion.words.scores import score_words

_CHARTED = 20


def totals_lines(record: Record) -> list[str]:
    if not record.results:
        return [_("No finished games yet. Start one with /play.")]
    played, wins = len(record.results), [result.win for result in record.results if result.win]
    aided, in_a_row = sum(win.aided for win in wins), record.wins_in_a_row
    return [
        _(
            "Played **{played}** · won **{won}** ({share})",
            played=number(played),
            won=number(len(wins)),
            share=percent(len(wins) / played),
        ),
        _(
            "Wins without help **{without_help}** · with help **{with_help}**",
            without_help=number(len(wins) - aided),
            with_help=number(aided),
        ),
        _("Wins in a row: {current} (best {best})", current=in_a_row.current, best=in_a_row.best),
    ]


def charted_wins(record: Record) -> list[tuple[Score, Par]]:
    return [(win, par) for *_rest, win, par in record.results if win and par][-_CHARTED:]


def chart_words(record: Record) -> str:
    games = ", ".join(_bar_words(win, par) for win, par in charted_wins(record))
    return _("Moves against par, oldest first: {games}", games=games)


def result_name(result: Result) -> str:
    if result.day:
        return _("Full deal · {day}", day=day_name(result.day))
    return _("Deal {deal}", deal=result.deal) if result.deal else _("Full deal")


def outcome_words(result: Result) -> str:
    return score_words(result.win, result.par) if result.win else _("Not won")


def best_lines(record: Record) -> list[str]:
    """List the best wins without help, each short enough for one line of a phone."""
    lines = [
        f"{short_day_name(result.day) if result.day else result_name(result)} · {_bar_words(win, par)}"
        for result in record.best
        if (win := result.win) and (par := result.par) and not win.aided
    ]
    return [_("**Nearest to par**"), *lines] if lines else []


def _bar_words(win: Score, par: Par) -> str:
    if win.aided:
        return _("{moves} against {par} with help", moves=win.moves, par=par.moves)
    return _("{moves} against {par}", moves=win.moves, par=par.moves)
