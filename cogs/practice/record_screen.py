"""A player's records."""

import zlib

from bastion.engine.rules import Variant
from bastion.features.practice.views import Record, Result
from bastion.words import _, number, percent
from bastion.words.days import day_name
from bastion.words.moves import game_name
from bastion.words.puzzle_records import daily_streak_words
from bastion.words.rankings import titles_words
from bastion.words.scores import score_words
from cogs.kit.panel import panel
from cogs.kit.screen import MENU_LENGTH, Screen, Upload, menu, option
from cogs.puzzles.record_screen import game_record_button, mini_record_button, rating_button
from renderer import ChartGame

_CHARTED = 20


def chart_games(record: Record) -> list[ChartGame]:
    games = [ChartGame(win.moves, par.moves, win.aided) for *_rest, win, par in record.results if win and par]
    return games[-_CHARTED:]


def stats_screen(record: Record, more: list[str], chart: bytes | None) -> Screen:
    lines = _totals(record) if record.results else [_("No finished games yet. Start one with /play.")]
    if streak := record.daily_streak:
        lines.append(daily_streak_words(streak))
    lines += more
    lines += map(titles_words, record.titles)
    if record.best:
        lines += ["", _("**Best games**, nearest par first")]
        lines += [f"{_name(win)} · {_outcome(win)}" for win in record.best]
    charted = chart_games(record)
    in_words = _("Moves against par, oldest first: {games}", games=", ".join(map(_bar_words, charted)))
    if record.preferences.text_board and charted:
        lines += ["", in_words]
    recent = record.results[: -MENU_LENGTH - 1 : -1]
    options = [option(_name(result), str(result.game_id), _outcome(result)) for result in recent]
    others = [game_record_button(other) for other in Variant if other is not record.variant]
    picture = Upload(chart, f"{record.variant}-{zlib.crc32(chart)}.png", in_words) if chart else None
    return panel(
        _("Your {game} record", game=game_name(record.variant)),
        lines,
        [
            [menu(_("Review or replay a recent game"), "recent", options)] if options else [],
            others,
            [mini_record_button(), rating_button()],
        ],
        picture,
    )


def _totals(record: Record) -> list[str]:
    played, wins = len(record.results), [result.win for result in record.results if result.win]
    aided, (current, best) = sum(win.aided for win in wins), record.wins_in_a_row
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
        _("Wins in a row: {current} (best {best})", current=current, best=best),
    ]


def _bar_words(game: ChartGame) -> str:
    if game.aided:
        return _("{moves} against {par} with help", moves=game.moves, par=game.par)
    return _("{moves} against {par}", moves=game.moves, par=game.par)


def _name(result: Result) -> str:
    if result.day:
        return _("Full deal · {day}", day=day_name(result.day))
    return _("Deal {deal}", deal=result.deal) if result.deal else _("Full deal")


def _outcome(result: Result) -> str:
    return score_words(result.win, result.par) if result.win else _("Not won")
