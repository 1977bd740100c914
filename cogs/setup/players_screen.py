"""What /setup shows of a server's players."""

import zlib
from collections.abc import Sequence

from bastion.features.servers.views import Activity
from bastion.words import _, in_context, number, plural
from bastion.words.days import day_name
from cogs.kit.clicks import click_id
from cogs.kit.markup import names
from cogs.kit.navigation import menu_button
from cogs.kit.panel import panel
from cogs.kit.screen import Screen, Upload, button
from renderer.activity_chart import draw_activity

_MOST_HIDDEN_SHOWN, _LONGEST_NAME = 10, 20  # so that the screen fits a phone


def players_screen(
    activity: Activity, hidden: Sequence[tuple[int, str | None]], *, is_together_on: bool
) -> Screen:
    lines = [
        plural(
            "Last 30 days: {count} player · new: {new} · new and came back: {back}",
            "Last 30 days: {count} players · new: {new} · new and came back: {back}",
            activity.players,
            new=number(activity.newcomers),
            back=number(activity.came_back),
        )
    ]
    if hidden:
        lines.append(
            _("Hidden from rankings: {names}", names=names(hidden, _MOST_HIDDEN_SHOWN, _LONGEST_NAME))
        )
    lines.append("-# " + _("To check or strike a member's result, use /result."))
    together = (
        in_context("button", "Together: on") if is_together_on else in_context("button", "Together: off")
    )
    rows = [
        [button(together, click_id("switch-together", not is_together_on))],
        [button(in_context("button", "Daily post"), "setup"), menu_button()],
    ]
    return panel(in_context("button", "Players"), lines, rows, _chart(activity) if activity.players else None)


def _chart(activity: Activity) -> Upload:
    days = activity.days
    bars = [(each.players, each.newcomers) for each in days]
    picture = draw_activity(bars, day_name(days[0].day), day_name(days[-1].day))
    in_words = _(
        "Players on each day, oldest first: {counts}", counts=", ".join(str(each.players) for each in days)
    )
    # Clients cache pictures by name, so each different picture gets its own.
    return Upload(picture, f"players-{zlib.crc32(picture)}.png", in_words)
