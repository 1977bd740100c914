"""What /setup shows."""

from datetime import datetime

from discord import ButtonStyle

from bastion.play.refusals import Refusal, Why
from bastion.play.views.schedule import Server, Setup
from bastion.words import _, in_context
from bastion.words.refusals import refusal_words
from cogs.screens.markup import mentions, moment
from cogs.screens.panel import panel
from cogs.screens.screen import Control, Screen, button, member_menu

_MOST_HIDDEN_SHOWN = 40


def role_mention(server: Server) -> str:
    if server.role_id is None:
        return ""
    return "@everyone" if server.role_id == server.id else f"<@&{server.role_id}>"


def setup_screen(setup: Setup, note: str = "") -> Screen:
    server, lines = setup.server, [note] if note else []
    if server and setup.next_post:
        lines += _status(setup, server, setup.next_post)
    else:
        lines.append(refusal_words(Refusal(Why.NOT_SET_UP)))
    if setup.hidden:
        lines.append(_("Hidden from rankings: {names}", names=mentions(setup.hidden, _MOST_HIDDEN_SHOWN)))
    hiding = member_menu(_("Hide or show a member"), "hide")
    return panel(_("Daily post"), lines, [_buttons(server) if server else [], [hiding]])


def _status(setup: Setup, server: Server, due: datetime) -> list[str]:
    if server.paused:
        next_post = _("Next post: **paused**, since the channel kept refusing. Fix that, then tap Resume.")
    elif setup.is_overdue:
        next_post = _("Next post: overdue. I'll keep trying.")
    else:
        next_post = _("Next post: {when}", when=moment(due, "f"))
    last = setup.last_post
    return [
        _("Channel: {channel}", channel=f"<#{server.channel_id}>"),
        _("Each day at {time} your time ({hour}:00 UTC)", time=moment(due, "t"), hour=f"{server.hour:02}"),
        _("Pings: {role}", role=role_mention(server)) if server.role_id else _("Pings: nobody"),
        _("Last post: {when}", when=moment(last.sent_at, "f")) if last else _("Last post: none yet"),
        next_post,
        _("Last failure: {when}: {reason}", when=moment(server.failed_at, "R"), reason=server.failure)
        if server.failed_at
        else _("Last failure: none"),
    ]


def _buttons(server: Server) -> list[Control]:
    buttons = (
        [button(in_context("button", "Resume"), "resume-posts", ButtonStyle.success)] if server.paused else []
    )
    if server.role_id:
        buttons.append(button(in_context("button", "Stop pinging"), "stop-pings"))
    return [*buttons, button(in_context("button", "Stop posting"), "stop-posts", ButtonStyle.danger)]
