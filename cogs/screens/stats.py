"""A player's records."""

import zlib

from bastion.engine.position import Variant
from bastion.play.preferences import Preferences
from bastion.play.rankings import Streak
from bastion.play.records import Record, Result
from cogs.kit.clicks import click_id
from cogs.kit.screen import MENU_LENGTH, Screen, Upload, button, menu, option
from cogs.screens.leaderboard import streak_words
from cogs.screens.panel import panel
from cogs.screens.words import day_name, score
from renderer import ChartGame

_CHARTED = 20
_BEST = 3


def chart_games(record: Record) -> list[ChartGame]:
    games = [ChartGame(win.moves or 0, win.par.moves, win.aided) for win in record.wins if win.par]
    return games[-_CHARTED:]


def stats_screen(record: Record, daily: Streak, preferences: Preferences, chart: bytes | None) -> Screen:
    played, wins = len(record.results), record.wins
    aided = sum(win.aided for win in wins)
    if played:
        lines = [
            f"Played **{played:,}** · won **{len(wins):,}** ({len(wins) / played:.0%})",
            f"Unaided wins **{len(wins) - aided:,}** · aided wins **{aided:,}**",
            f"Wins in a row: {record.streak.current} (best {record.streak.best})",
        ]
    else:
        lines = ["No finished games yet. Start one with /play."]
    if record.variant is Variant.BASTION:
        lines.append(f"Daily streak: {streak_words(daily)}")
    if wins:
        lines += [
            "",
            "**Best games**, nearest par first",
            *(f"{_name(win)} · {_outcome(win)}" for win in record.best[:_BEST]),
        ]
    charted = chart_games(record)
    in_words = "Moves against par, oldest first: " + ", ".join(
        f"{game.moves} against {game.par}{' aided' * game.aided}" for game in charted
    )
    if preferences.text_board and charted:
        lines += ["", in_words]
    recent = record.results[: -MENU_LENGTH - 1 : -1]
    options = [option(_name(result), str(result.game_id), _outcome(result)) for result in recent]
    other = Variant.FORTRESS if record.variant is Variant.BASTION else Variant.BASTION
    return panel(
        f"Your {record.variant.title()} record",
        lines,
        [
            [menu("Review or replay a recent game", "recent", options)] if options else [],
            [button(f"{other.title()} record", click_id("stats", other))],
        ],
        Upload(chart, f"{record.variant}-{zlib.crc32(chart)}.png", in_words) if chart else None,
    )


def _name(result: Result) -> str:
    if result.day:
        return f"Daily {day_name(result.day)}"
    return f"Deal {result.deal}" if result.deal else "Today's deal"


def _outcome(result: Result) -> str:
    return "Not won" if result.moves is None else score(result.moves, result.aided, result.par)
