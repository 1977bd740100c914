"""The daily post in a server's channel."""

from datetime import date

from discord import ButtonStyle

from bastion.play.views.schedule import Bulletin, Recap
from bastion.play.views.scores import Period, Score, Standing
from bastion.words import _, in_context, number, plural
from bastion.words.days import day_name
from bastion.words.scores import difficulty_name, par_words, score_words
from cogs.kit.clicks import click_id
from cogs.screens.admin_panel import role_mention
from cogs.screens.markup import mentions, moment, standing_line
from cogs.screens.screen import Screen, Upload, button
from renderer import describe, draw_board

_MOST_NAMES = 5


def play_id(day: date) -> str:
    """Also how a post is recognised in the channel's history."""
    return click_id("daily", day)


def daily_post(post: Bulletin) -> Screen:
    return Screen(
        content=daily_words(post),
        picture=Upload(draw_board(post.position), f"daily-{post.day}.png", describe(post.position)),
        rows=[
            [
                button(in_context("button", "Play"), play_id(post.day), ButtonStyle.success),
                button(in_context("button", "Leaderboard"), click_id("leaderboard", Period.TODAY)),
            ]
        ],
    )


def daily_words(post: Bulletin) -> str:
    """All that changes during the day is here, so that an edit need not touch the picture."""
    ends = _("ends {when}", when=moment(post.ends_at, "R"))
    facts = " · ".join([difficulty_name(post.difficulty).capitalize(), par_words(post.par), ends])
    today = plural(
        "**Today:** {count} player, {won} won",
        "**Today:** {count} players, {won} won",
        post.players,
        won=number(post.top.total),
    )
    lines = [
        "### " + _("Daily Bastion · {day}", day=day_name(post.day)),
        f"{facts} {role_mention(post.server)}".rstrip(),
        *(_recap(post.recap) if post.recap else []),
        today if post.players else _("Tap Play. Fewest moves wins."),
        *map(standing_line, post.top.standings),
    ]
    return "\n".join(lines)


def _recap(recap: Recap) -> list[str]:
    standings, par = recap.ranking.standings, recap.par
    if not standings:
        return [_("**Yesterday:** nobody won.")]
    winners = [standing for standing in standings if standing.place == 1]
    score = score_words(Score(winners[0].aided, winners[0].moves), par)
    lines = [_("**Yesterday:** 👑 {names}, {score}", names=_names(winners), score=score)]
    if at_par := _names([each for each in standings if each.moves <= par.moves and not each.aided]):
        lines.append(
            _("🎯 Made par: {names}", names=at_par)
            if par.is_proven
            else _("🎯 Matched the best known: {names}", names=at_par)
        )
    return [
        *lines,
        plural("🔥 Server streak: {count} day", "🔥 Server streak: {count} days", recap.server_streak),
    ]


def _names(standings: list[Standing]) -> str:
    return mentions([standing.player_id for standing in standings], _MOST_NAMES)
