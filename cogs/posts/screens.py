"""The daily post in a server's channel."""

from datetime import date

from bastion.core.days import ONE_DAY
from bastion.core.scores import Score
from bastion.features.posts.views import DailyPost, Recap
from bastion.features.rankings.views import Contest, Period, Ranking
from bastion.words import _, in_context, number, plural
from bastion.words.days import day_name
from bastion.words.rankings import contest_name, result_words
from bastion.words.scores import difficulty_name, par_words
from cogs.kit.clicks import click_id
from cogs.kit.day_buttons import play_buttons
from cogs.kit.markup import moment, role_mention
from cogs.kit.message_limits import CONTENT, length
from cogs.kit.screen import Control, Screen, Upload, button, legible
from cogs.rankings.champions_screen import crowning_lines, standings_picture
from cogs.rankings.lines import names_in, standing_line
from renderer import describe, draw_board

_MOST_NAMES = 5


def daily_post(post: DailyPost, offers_role: bool) -> Screen:
    return Screen(
        content=daily_words(post),
        picture=Upload(draw_board(post.position), f"daily-{post.day}.png", describe(post.position)),
        download=standings_picture(post.crownings, post.pictured) if post.crownings else None,
        rows=post_buttons(post.day, offers_role),
    )


def post_buttons(day: date, offers_role: bool) -> list[list[Control]]:
    playing = [
        *play_buttons(day),
        button(in_context("button", "Leaderboard"), click_id("leaderboard", Period.TODAY)),
    ]
    return [playing, [button(in_context("button", "Ping me"), "ping-me")] if offers_role else []]


def daily_words(post: DailyPost) -> str:
    """All that changes in an ordinary day is here, so that an edit need not touch the picture."""
    for most_names in range(_MOST_NAMES, 0, -1):  # fewer names are better than a post that is cut short
        if length(legible(words := _words(post, most_names))) <= CONTENT:
            break
    return words


def _words(post: DailyPost, most_names: int) -> str:
    """Each day is named by its date, since the post is still read when it is no longer today's."""
    ends = _("ends {when}", when=moment(post.ends_at, "R"))
    facts = " · ".join([difficulty_name(post.difficulty).capitalize(), par_words(post.par), ends])
    lines = [
        "### " + _("Daily Bastion · {day}", day=day_name(post.day)),
        f"{facts} {role_mention(post.server.role_id, post.server.id)}".rstrip(),
    ]
    if post.mini.total:
        lines.append(plural("**Mini:** {count} solved", "**Mini:** {count} solved", post.mini.total))
        lines += [standing_line(standing, Contest.MINI) for standing in post.mini.standings]
    if post.players:
        lines.append(
            plural(
                "**Full deal:** {count} player, {won} won",
                "**Full deal:** {count} players, {won} won",
                post.players,
                won=number(post.top.total),
            )
        )
        lines += map(standing_line, post.top.standings)
    if not post.players and not post.mini.total:
        lines.append(_("Tap **Mini** for a three-minute puzzle, or **Play** for the full deal."))
    if post.recap:
        lines += ["", f"**{day_name(post.day - ONE_DAY)}**", *_recap(post.recap, most_names)]
    return "\n".join(lines + crowning_lines(post.crownings, most_names))


def _recap(recap: Recap, most_names: int) -> list[str]:
    if not recap.deal.total and not recap.mini.total:
        return [_("Nobody won.")]
    lines = [
        _winners(contest, ranking, recap, most_names)
        for contest, ranking in ((Contest.MINI, recap.mini), (Contest.DEAL, recap.deal))
        if ranking.total
    ]
    if at_par := [each for each in recap.deal.standings if each.moves <= recap.par.moves and not each.aided]:
        lines.append(
            _("🎯 Made par: {names}", names=names_in(at_par, most_names))
            if recap.par.is_proven
            else _("🎯 Matched the best known: {names}", names=names_in(at_par, most_names))
        )
    return [
        *lines,
        plural("🔥 Server streak: {count} day", "🔥 Server streak: {count} days", recap.server_streak),
    ]


def _winners(contest: Contest, ranking: Ranking, recap: Recap, most_names: int) -> str:
    winners = [standing for standing in ranking.standings if standing.place == 1]
    score = result_words(contest, Score(winners[0].aided, winners[0].moves), recap.par)
    return f"👑 {names_in(winners, most_names)} · {contest_name(contest)} · {score}"
