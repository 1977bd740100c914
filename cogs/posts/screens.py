"""The daily post in a server's channel. It is cut to fit one phone screen, whatever the crowd."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bastion.features.posts.views import DailyPost
from bastion.features.rankings.views import Contest, Period, Standing
from bastion.words import _, in_context, number, plural
from bastion.words.days import short_day_name
from bastion.words.rankings import contest_name, result_words
from bastion.words.scores import difficulty_name, misses_words, par_words, survival_words
from cogs.kit.clicks import click_id
from cogs.kit.day_buttons import play_buttons, results_button
from cogs.kit.markup import NAME_LENGTHS, role_mention
from cogs.kit.message_limits import CONTENT, length
from cogs.kit.screen import Control, Screen, Upload, button, legible
from cogs.kit.wrapping import LINE_HEIGHT, line_count
from cogs.rankings.lines import fitted_names, names_in
from renderer import Marks, describe, draw_board
from renderer.layout import WIDTH, picture_height

# In px on a phone: the whole post, its author's line and the picture's frame, a row of buttons, the picture.
_HEIGHT, _FRAME, _ROW, _PICTURE_WIDTH = 640, 68, 40, 274
_ENOUGH_NAMES = 20


class _Layout(NamedTuple):
    longest: int  # of a name
    is_terse: bool = False  # without the full deal's par, and that the streak has survived
    shared_from: int | None = None  # this many misses and more share one row


class _Draft(NamedTuple):
    text: str
    named: int
    is_whole: bool  # no line had to go


# The first that names enough finishers is used.
_LAYOUTS = (
    _Layout(NAME_LENGTHS[0]),
    _Layout(NAME_LENGTHS[-1]),
    _Layout(NAME_LENGTHS[-1], is_terse=True),
    _Layout(NAME_LENGTHS[-1], is_terse=True, shared_from=2),
)


def daily_post(post: DailyPost, offers_role: bool, role_name: str = "") -> Screen:
    picture = draw_board(post.position, Marks(tallest=_tallest(post)))
    return Screen(
        content=daily_words(post, role_name),
        picture=Upload(picture, f"mini-{post.day}.png", describe(post.position)),
        rows=post_buttons(post, offers_role),
    )


def post_buttons(post: DailyPost, offers_role: bool) -> list[list[Control]]:
    extras = (
        [] if post.is_secret else [button(in_context("button", "Solution"), click_id("solution", post.day))]
    )
    extras += [button(in_context("button", "Ping me"), "ping-me")] if offers_role else []
    return [[*play_buttons(post.day), results_button(post.day)], extras]


def daily_words(post: DailyPost, role_name: str = "") -> str:
    """Write the post. All that ever changes is here and in its buttons, so an edit keeps the picture."""
    enough = min(_ENOUGH_NAMES, post.mini.total)
    drafts = []
    for layout in _LAYOUTS:
        drafts.append(_draft(post, role_name, layout))
        if drafts[-1].is_whole and drafts[-1].named >= enough:
            break
    return max(drafts, key=lambda each: (each.is_whole, min(each.named, enough))).text


def _draft(post: DailyPost, role_name: str, layout: _Layout) -> _Draft:
    ping = role_mention(post.server.role_id, post.server.id)
    head = [_title(post, layout.is_terse), f"{_pitch(post)} {ping}".rstrip()]
    foot = whole_foot = _foot(post, layout.is_terse)
    as_seen = [line.replace(ping, f"@{role_name} ") if ping else line for line in head]
    while (room := _most_lines(post) - line_count(as_seen + foot)) < 1 and foot:
        foot = foot[:-1]  # only a very long role name comes to this
    named = _most_named(post, layout, room, CONTENT - length(legible("\n".join(head + foot))) - 1)
    return _Draft("\n".join([*head, *_rows(post, named, layout), *foot]), named, foot == whole_foot)


def _tallest(post: DailyPost) -> int:
    return max(map(len, post.position.columns))


def _most_lines(post: DailyPost) -> int:
    rows = 2 if post.server.role_id or not post.is_secret else 1
    picture = picture_height(_tallest(post)) * _PICTURE_WIDTH // WIDTH
    return (_HEIGHT - _FRAME - picture - _ROW * rows) // LINE_HEIGHT


def _title(post: DailyPost, is_terse: bool) -> str:
    title = f"**Bastion · {short_day_name(post.day)}**"
    if not post.streak.current:
        return title
    days = plural("{count} day", "{count} days", post.streak.current)
    return f"{title} · 🔥\u00a0{days if is_terse else survival_words(days, post.streak)}"


def _pitch(post: DailyPost) -> str:
    if post.is_over:
        return plural(
            "The solitaire Mini: win in {count} move.",
            "The solitaire Mini: win in {count} moves.",
            post.mini_par,
        )
    return plural(
        "Today's solitaire Mini: win in {count} move.",
        "Today's solitaire Mini: win in {count} moves.",
        post.mini_par,
    )


def _most_named(post: DailyPost, layout: _Layout, room: int, letters: int) -> int:
    """Return how many of the Mini's finishers can be named in so many lines and letters."""

    def overflows(count: int) -> bool:
        rows = _rows(post, count, layout)
        return line_count(rows) > room or length(legible("\n".join(rows))) > letters

    everyone = len(post.mini.standings)
    # Naming everyone drops the count of the rest, so it can fit where naming one fewer does not.
    return bisect_left(range(1, everyone), True, key=overflows) if overflows(everyone) else everyone


def _rows(post: DailyPost, count: int, layout: _Layout) -> list[str]:
    """Name the best so many finishers, in a row for each count of misses, and count the rest."""
    if not post.mini.total:
        return [_("Nobody solved it.") if post.is_over else _("It takes about three minutes.")]
    rows = []
    for label, alike in groupby(post.mini.standings[:count], lambda each: _label(each, layout.shared_from)):
        names = names_in(list(alike), count, layout.longest)
        rows.append(_("{score}: {names}", score=label[0].upper() + label[1:], names=names))
    if not rows:
        return [plural("{count} finished", "{count} finished", post.mini.total)]
    rows[0] = f"{_crown(post)} {rows[0]}"
    if rest := post.mini.total - count:
        rows[-1] += " · " + plural("{count} more finished", "{count} more finished", rest)
    return rows


def _label(standing: Standing, shared_from: int | None) -> str:
    if standing.aided:
        return _("with help")
    if shared_from and standing.score >= shared_from and standing.place > 1:
        return plural("{count}+ miss", "{count}+ misses", shared_from)
    return misses_words(standing.score)


def _crown(post: DailyPost) -> str:
    return "👑" if post.is_over else "🥇"


def _foot(post: DailyPost, is_terse: bool) -> list[str]:
    lines = [_deal(post, is_terse), *_champions(post)]
    for channel_id, message_id in post.group_boards[:1]:
        link = f"https://discord.com/channels/{post.server.id}/{channel_id}/{message_id}"
        lines.append(f"🤝 [{_('Join our game')}]({link})")
    if step := post.hardest_step:
        lines.append(
            plural(
                "🪤 Move {step} caught {caught} of {count} player",
                "🪤 Move {step} caught {caught} of {count} players",
                step.players,
                step=step.number,
                caught=number(step.caught),
            )
        )
    return lines


def _deal(post: DailyPost, is_terse: bool) -> str:
    name = contest_name(Contest.DEAL)
    if not (leaders := post.deal.leaders):
        return f"{name} · {difficulty_name(post.difficulty).capitalize()} · {par_words(post.par)}"
    start = name if is_terse else f"{name} · {par_words(post.par)}"
    score = result_words(Contest.DEAL, leaders[0].score, leaders[0].aided)
    return fitted_names(lambda names: f"{start} · {_crown(post)}\u00a0{names}, {score}", leaders, lines=2)


def _champions(post: DailyPost) -> list[str]:
    """Name the new champions of both contests on one line, the Mini's first."""
    parts = []
    for period, crownings in groupby(post.crownings, lambda each: each.period):
        in_order = sorted(crownings, key=lambda each: each.contest is Contest.DEAL)
        champions = {each.player_id: each for crowning in in_order for each in crowning.champions}
        parts.append(_champions_of(period, list(champions.values())))
    return ["🏆 " + " · ".join(parts)] if parts else []


def _champions_of(period: Period, champions: Sequence[Standing]) -> str:
    def phrase(names: str) -> str:
        if period is Period.MONTH:
            return _("Last month: {names}", names=names)
        return _("Last week: {names}", names=names)

    return fitted_names(phrase, champions, lines=1)
