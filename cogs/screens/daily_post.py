"""The daily post in a server's channel."""

from dataclasses import dataclass

from discord import ButtonStyle

from bastion.engine.aids import collect
from bastion.engine.deals import deal
from bastion.play.calendar import Daily, end_of
from bastion.play.rankings import Period, Ranking, Standing
from cogs.kit.clicks import click_id
from cogs.kit.screen import Screen, Upload, button
from cogs.screens.words import count, day_name, mentions, moment, score, standing_line
from renderer import describe, draw_board

_MOST_NAMES = 5


@dataclass(frozen=True, slots=True)
class Recap:
    daily: Daily
    ranking: Ranking
    server_streak: int


def play_id(daily: Daily) -> str:
    """Also how a post is recognised in the channel's history."""
    return click_id("daily", daily.day)


def daily_post(daily: Daily, words: str) -> Screen:
    position = collect(deal(daily.deal))[0]
    return Screen(
        content=words,
        picture=Upload(draw_board(position), f"daily-{daily.day}.png", describe(position)),
        rows=[
            [
                button("Play", play_id(daily), ButtonStyle.success),
                button("Leaderboard", click_id("leaderboard", Period.TODAY)),
            ]
        ],
    )


def daily_words(daily: Daily, players: int, top: Ranking, recap: Recap | None, ping: str) -> str:
    """All that changes during the day is here, so that an edit need not touch the picture."""
    lines = [
        f"### Daily Bastion · {day_name(daily.day)}",
        f"{daily.difficulty.title()} · {daily.par} · ends {moment(end_of(daily.day), 'R')} {ping}".rstrip(),
        *_recap(recap),
        f"**Today:** {count(players, 'player')}, {top.total:,} won"
        if players
        else "Tap Play. Fewest moves wins.",
        *map(standing_line, top.standings),
    ]
    return "\n".join(lines)


def _recap(recap: Recap | None) -> list[str]:
    if recap is None:
        return []
    standings, par = recap.ranking.standings, recap.daily.par
    if not standings:
        return ["**Yesterday:** nobody won."]
    winners = [standing for standing in standings if standing.place == 1]
    lines = [f"**Yesterday:** 👑 {_names(winners)}, {score(winners[0].moves, winners[0].aided, par)}"]
    if at_par := [standing for standing in standings if standing.moves <= par.moves and not standing.aided]:
        lines.append(f"🎯 {'Made par' if par.is_proven else 'Matched the best known'}: {_names(at_par)}")
    return [*lines, f"🔥 Server streak: {count(recap.server_streak, 'day')}"]


def _names(standings: list[Standing]) -> str:
    return mentions([standing.player_id for standing in standings], _MOST_NAMES)
