"""The daily post in a server's channel."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bastion.core.days import ONE_DAY
from bastion.core.scores import Score
from bastion.features.posts.views import MOST_NAMED, DailyPost, Recap
from bastion.features.rankings.views import Contest, Period, Ranking, Standing
from bastion.words import _, in_context, number, plural
from bastion.words.days import day_name
from bastion.words.rankings import contest_name, result_words
from bastion.words.scores import difficulty_name, fire_words, par_words
from cogs.kit.clicks import click_id
from cogs.kit.day_buttons import play_buttons
from cogs.kit.markup import NAME_LENGTHS, first_that_fits, moment, place_mark, role_mention
from cogs.kit.screen import Control, Screen, Upload, button
from cogs.posts.finishers import place_lines, the_rest
from cogs.rankings.champions_screen import crowning_lines, standings_picture
from cogs.rankings.lines import names_in
from renderer import describe, draw_board

_FEWEST_DEAL_WINNERS = 3


class _Room(NamedTuple):
    finishers: int
    longest: int  # of a name
    listed: int  # names in each other list


# The post gives up the ends of long names first, then yesterday's names, and today's finishers last.
_ROOMS = [
    *(_Room(MOST_NAMED, longest, MOST_NAMED) for longest in NAME_LENGTHS[:-1]),
    *(_Room(MOST_NAMED, NAME_LENGTHS[-2], listed) for listed in (20, 10, 5)),
    *(_Room(MOST_NAMED, NAME_LENGTHS[-1], listed) for listed in (5, 2, 1)),
    *(_Room(finishers, NAME_LENGTHS[-1], 1) for finishers in (30, 20, 10)),
]


def daily_post(post: DailyPost, offers_role: bool) -> Screen:
    return Screen(
        content=daily_words(post),
        picture=Upload(draw_board(post.position), f"mini-{post.day}.png", describe(post.position)),
        download=standings_picture(post.crownings, post.pictured) if post.crownings else None,
        rows=post_buttons(post, offers_role),
    )


def post_buttons(post: DailyPost, offers_role: bool) -> list[list[Control]]:
    contest = Contest.DEAL if post.top.total and not post.mini.total else Contest.MINI
    is_crowded = post.mini.total > MOST_NAMED
    label = in_context("button", "My place") if is_crowded else in_context("button", "Leaderboard")
    solution = button(in_context("button", "Yesterday's solution"), click_id("solution", post.day - ONE_DAY))
    return [
        play_buttons(post.day),
        [
            button(label, click_id("leaderboard", Period.TODAY, contest)),
            *([button(in_context("button", "Ping me"), "ping-me")] if offers_role else []),
        ],
        [solution] if post.recap and post.solution_at is None else [],
    ]


def daily_words(post: DailyPost) -> str:
    """All that changes in an ordinary day is here, so that an edit need not touch the picture."""
    return first_that_fits(_words(post, room) for room in _ROOMS)


def _words(post: DailyPost, room: _Room) -> str:
    """Each day is named by its date, since the post is still read when it is no longer today's."""
    pitch = _("Tap **Mini** for a solitaire puzzle of about three minutes.")
    lines = [
        "### " + _("Daily Bastion · {day}", day=day_name(post.day)),
        f"{pitch} {role_mention(post.server.role_id, post.server.id)}".rstrip(),
    ]
    if post.mini.total:
        lines.append(plural("**Mini:** {count} solved", "**Mini:** {count} solved", post.mini.total))
        lines += place_lines(post.mini, room.finishers, room.longest)
    lines += _deal(post, room)
    for channel_id, message_id in post.group_boards[:1]:
        link = f"https://discord.com/channels/{post.server.id}/{channel_id}/{message_id}"
        lines.append(_("Join the game that we are playing together: {link}", link=link))
    if post.recap:
        lines += ["", f"**{day_name(post.day - ONE_DAY)}**", *_recap(post.recap, room)]
    return "\n".join(lines + crowning_lines(post.crownings, room.listed, room.longest))


def _deal(post: DailyPost, room: _Room) -> list[str]:
    lines, winners = [], post.top.standings[: max(room.listed - post.mini.total, _FEWEST_DEAL_WINNERS)]
    if post.players:
        lines.append(
            plural(
                "**Full deal:** {count} player, {won} won",
                "**Full deal:** {count} players, {won} won",
                post.players,
                won=number(post.top.total),
            )
        )
        for place, group in groupby(winners, lambda each: each.place):
            tied = list(group)
            score = result_words(Contest.DEAL, Score(tied[0].aided, tied[0].moves))
            lines.append(f"{place_mark(place)} {names_in(tied, len(tied), room.longest)} · {score}")
        lines += the_rest(post.top.total - len(winners))
    ends = _("ends {when}", when=moment(post.ends_at, "R"))
    facts = [
        contest_name(Contest.DEAL),
        difficulty_name(post.difficulty).capitalize(),
        par_words(post.par),
        ends,
    ]
    return [*lines, "-# " + " · ".join(facts)]


def _recap(recap: Recap, room: _Room) -> list[str]:
    if not recap.deal.total and not recap.mini.total:
        return [_("Nobody won.")]
    lines = [_winners(Contest.MINI, recap.mini, recap, room)] if recap.mini.total else []
    if step := recap.hardest_step:
        lines.append(
            plural(
                "🪤 Move {step} caught {caught} of {count} player",
                "🪤 Move {step} caught {caught} of {count} players",
                step.players,
                step=step.number,
                caught=number(step.caught),
            )
        )
    if recap.first_timers:
        lines.append(_("🌱 First Mini: {names}", names=_names(recap.first_timers, room)))
    if recap.deal.total:
        lines.append(_winners(Contest.DEAL, recap.deal, recap, room))
    par = recap.par
    if par and (
        at_par := [each for each in recap.deal.standings if each.moves <= par.moves and not each.aided]
    ):
        lines.append(
            _("🎯 Made par: {names}", names=_names(at_par, room))
            if par.is_proven
            else _("🎯 Matched the best known: {names}", names=_names(at_par, room))
        )
    for days, alike in groupby(recap.milestones[: room.listed + 1], lambda each: each.days):
        lines.append(f"{fire_words(days)} · {_names(list(alike), room)}")
    return [
        *lines,
        plural("🔥 Server streak: {count} day", "🔥 Server streak: {count} days", recap.server_streak),
    ]


def _winners(contest: Contest, ranking: Ranking, recap: Recap, room: _Room) -> str:
    winners = [standing for standing in ranking.standings if standing.place == 1]
    score = result_words(contest, Score(winners[0].aided, winners[0].moves), recap.par)
    return f"👑 {_names(winners, room)} · {contest_name(contest)} · {score}"


def _names(standings: Sequence[Standing], room: _Room) -> str:
    return names_in(standings, room.listed, room.longest)
