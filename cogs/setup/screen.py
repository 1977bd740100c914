"""What /setup shows."""

from collections.abc import Sequence

from discord import ButtonStyle

from bastion.core.refusals import Refusal
from bastion.features.posts.views import Setup
from bastion.features.servers.refusals import ServerRefusal
from bastion.features.servers.views import RoleUse, Server
from bastion.words import _, in_context, languages, later
from bastion.words.refusals import refusal_words
from cogs.kit.clicks import click_id
from cogs.kit.markup import moment, names, role_mention
from cogs.kit.panel import panel
from cogs.kit.screen import Control, Screen, button, member_menu
from cogs.servers.problems import failure_words

_MOST_HIDDEN_SHOWN = 20
_LOST_ROLES = {
    RoleUse.PING: later("The role that I pinged was deleted. Choose another with `/setup role:`."),
    RoleUse.CHAMPION: later("The champions' role was deleted. Choose another with `/setup champion_role:`."),
}


def setup_screen(
    setup: Setup, note: str, warnings: Sequence[str], to_allow: Sequence[RoleUse] = ()
) -> Screen:
    """`to_allow` lists the roles that lack only an admin's yes."""
    server, lines = setup.server, [note] if note else []
    lines += _status(setup) if server.channel_id else [refusal_words(Refusal(ServerRefusal.NOT_SET_UP))]
    lines.append(_("Time zone: `{zone}`", zone=server.zone.label))
    if server.language in languages():
        lines.append(_("Language: {language}", language=languages()[server.language]))
    if setup.hidden:
        lines.append(_("Hidden from rankings: {names}", names=names(setup.hidden, _MOST_HIDDEN_SHOWN)))
    lost = [_(_LOST_ROLES[server.lost_role])] if server.lost_role else []
    lines += [f"⚠️ {warning}" for warning in (*lost, *warnings)]
    lines.append("-# " + _("To check or strike a member's result, use /result."))
    rows = [
        _posting(server),
        [_allow(server, use) for use in to_allow],
        _roles(server) if server.channel_id else [],
        [member_menu(_("Hide or show a member"), "hide")],
        [button(in_context("button", "Delete server data"), "delete-server")],
    ]
    return panel(_("Daily post"), lines, rows)


def _status(setup: Setup) -> list[str]:
    server, last, due = setup.server, setup.last_post, setup.next_post
    if server.stopped:
        next_post = _("Next post: none, until you tap Resume.")
    elif server.paused:
        next_post = _("Next post: **paused**, since the channel kept refusing. Fix that, then tap Resume.")
    elif setup.is_overdue:
        next_post = _("Next post: overdue. I'll keep trying.")
    else:
        next_post = _("Next post: {when}", when=moment(due, "f"))
    pinged, crown = (role_mention(each, server.id) for each in (server.role_id, server.champion_role_id))
    hour = f"{server.hour:02}:00 {server.zone.label}".replace("_", " ")
    return [
        _("Channel: {channel}", channel=f"<#{server.channel_id}>"),
        _("Each day at {time} your time ({hour})", time=moment(due, "t"), hour=hour),
        _("Pings: {role}", role=pinged) if pinged else _("Pings: nobody"),
        *([_("Champions' role: {role}", role=crown)] if crown else []),
        _("Last post: {when}", when=moment(last.sent_at, "f")) if last else _("Last post: none yet"),
        next_post,
        _(
            "Last failure: {when}: {reason}",
            when=moment(server.failed_at, "R"),
            reason=failure_words(server.failure),
        )
        if server.failure and server.failed_at
        else _("Last failure: none"),
    ]


def _posting(server: Server) -> list[Control]:
    resume = button(in_context("button", "Resume"), "resume-posts", ButtonStyle.success)
    stop = button(in_context("button", "Stop posting"), "stop-posts", ButtonStyle.danger)
    if server.stopped:
        return [resume] if server.channel_id else []
    return [resume, stop] if server.paused else [stop]


def _allow(server: Server, use: RoleUse) -> Control:
    label = (
        in_context("button", "Allow ping role")
        if use is RoleUse.PING
        else in_context("button", "Allow champions' role")
    )
    return button(label, click_id("give-role", use, server.role_for(use)), ButtonStyle.primary)


def _roles(server: Server) -> list[Control]:
    """Each role keeps its place in the row, so a doubled tap cannot drop the other."""
    return [
        button(in_context("button", "Stop pinging"), click_id("stop-pings", server.role_id))
        if server.role_id
        else button(in_context("button", "Make ping role"), click_id("make-role", RoleUse.PING)),
        button(in_context("button", "No champions' role"), click_id("stop-crowning", server.champion_role_id))
        if server.champion_role_id
        else button(in_context("button", "Make champions' role"), click_id("make-role", RoleUse.CHAMPION)),
    ]
