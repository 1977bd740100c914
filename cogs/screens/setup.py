"""The admin's panel."""

from datetime import datetime

from discord import ButtonStyle

from bastion.play.calendar import ONE_DAY
from bastion.play.schedule import Post, Server
from cogs.kit.screen import Control, Screen, button, member_menu
from cogs.screens.panel import panel
from cogs.screens.words import mentions, moment

NOT_SET_UP = "The daily isn't posted here. Start it with `/setup channel:`."
_MOST_HIDDEN_SHOWN = 40


def role_mention(server: Server) -> str:
    if server.role_id is None:
        return ""
    return "@everyone" if server.role_id == server.id else f"<@&{server.role_id}>"


def setup_screen(
    server: Server | None, last: Post | None, hidden: list[int], now: datetime, note: str = ""
) -> Screen:
    lines = [note] if note else []
    lines += _status(server, last, now) if server else [NOT_SET_UP]
    if hidden:
        lines.append(f"Hidden from rankings: {mentions(hidden, _MOST_HIDDEN_SHOWN)}")
    hiding = member_menu("Hide or show a member", "hide")
    return panel("Daily post", lines, [_buttons(server) if server else [], [hiding]])


def _status(server: Server, last: Post | None, now: datetime) -> list[str]:
    today = now.date()
    is_posted = last is not None and (last.day, last.channel_id) == (today, server.channel_id)
    due = server.post_time(today + ONE_DAY if is_posted else today)
    if server.paused:
        next_post = "**paused**, since the channel kept refusing. Fix that, then tap Resume."
    else:
        next_post = moment(due, "f") if due > now else "overdue. I'll keep trying."
    lines = [
        f"Channel: <#{server.channel_id}>",
        f"Each day at {moment(due, 't')} your time ({server.hour:02}:00 UTC)",
        f"Pings: {role_mention(server) or 'nobody'}",
        f"Last post: {moment(last.sent_at, 'f') if last else 'none yet'}",
        f"Next post: {next_post}",
    ]
    failure = f"{moment(server.failed_at, 'R')}: {server.failure}" if server.failed_at else "none"
    return [*lines, f"Last failure: {failure}"]


def _buttons(server: Server) -> list[Control]:
    buttons = [button("Resume", "resume-posts", ButtonStyle.success)] if server.paused else []
    if server.role_id:
        buttons.append(button("Stop pinging", "stop-pings"))
    return [*buttons, button("Stop posting", "stop-posts", ButtonStyle.danger)]
