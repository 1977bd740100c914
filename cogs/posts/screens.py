"""The daily post in a server's channel. It is cut to fit one phone screen, whatever the crowd."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby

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
_USUAL_ROLE = "Daily Bastion players"  # measured in place of a role's name that is not known
# Each is the longest name, and the misses from which all share a row. Later ones are for a crowd.
_LAYOUTS = ((NAME_LENGTHS[0], None), (NAME_LENGTHS[-1], None), (NAME_LENGTHS[-1], 2))


def daily_post(post: DailyPost, offers_role: bool, role_name: str = _USUAL_ROLE) -> Screen:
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


def daily_words(post: DailyPost, role_name: str = _USUAL_ROLE) -> str:
    """Write the post. All that ever changes is here and in its buttons, so an edit keeps the picture."""
    ping = role_mention(post.server.role_id, post.server.id)
    head, foot = [_title(post), f"{_pitch(post)} {ping}".rstrip()], _foot(post)
    as_seen = [line.replace(ping, f"@{role_name} ") if ping else line for line in head]
    room = _most_lines(post) - line_count(as_seen + foot)
    if post.mini.total:
        letters = CONTENT - length(legible("\n".join(head + foot))) - 1
        return "\n".join([*head, *_finishers(post, room, letters), *foot])
    empty = _("Nobody solved it.") if post.is_over else _("It takes about three minutes.")
    return "\n".join([*head, empty, *foot])


def _tallest(post: DailyPost) -> int:
    return max(map(len, post.position.columns))


def _most_lines(post: DailyPost) -> int:
    rows = 2 if post.server.role_id or not post.is_secret else 1
    picture = picture_height(_tallest(post)) * _PICTURE_WIDTH // WIDTH
    return (_HEIGHT - _FRAME - picture - _ROW * rows) // LINE_HEIGHT


def _title(post: DailyPost) -> str:
    title = f"**Bastion · {short_day_name(post.day)}**"
    if not post.streak.current:
        return title
    days = plural("{count} day", "{count} days", post.streak.current)
    return f"{title} · 🔥\u00a0{survival_words(days, post.streak)}"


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


def _finishers(post: DailyPost, room: int, letters: int) -> list[str]:
    """Name as many of the Mini's finishers as fit in so many lines and letters, and count the rest."""

    def most_that_fit(longest: int, shared_from: int | None) -> int:
        def overflows(count: int) -> bool:
            rows = _rows(post, count, longest, shared_from)
            return line_count(rows) > room or length(legible("\n".join(rows))) > letters

        everyone = len(post.mini.standings)
        # Naming everyone drops the count of the rest, so it can fit where naming one fewer does not.
        return bisect_left(range(1, everyone), True, key=overflows) if overflows(everyone) else everyone

    enough = min(_ENOUGH_NAMES, post.mini.total)
    counts = {layout: most_that_fit(*layout) for layout in _LAYOUTS}
    layout = max(_LAYOUTS, key=lambda each: min(counts[each], enough))
    return _rows(post, counts[layout], *layout)


def _rows(post: DailyPost, count: int, longest: int, shared_from: int | None) -> list[str]:
    rows = [
        _("{score}: {names}", score=label[0].upper() + label[1:], names=names_in(list(alike), count, longest))
        for label, alike in groupby(post.mini.standings[:count], lambda each: _label(each, shared_from))
    ]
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


def _foot(post: DailyPost) -> list[str]:
    lines = [_deal(post), *_champions(post)]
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


def _deal(post: DailyPost) -> str:
    name, par = contest_name(Contest.DEAL), par_words(post.par)
    if not (leaders := post.deal.leaders):
        return f"{name} · {difficulty_name(post.difficulty).capitalize()} · {par}"
    score = result_words(Contest.DEAL, leaders[0].score, leaders[0].aided)
    return fitted_names(
        lambda names: f"{name} · {par} · {_crown(post)}\u00a0{names}, {score}", leaders, lines=2
    )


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
