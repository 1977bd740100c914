"""/setup's main screen: how the daily post is going, and what only an admin can mend."""

from collections.abc import Collection, Mapping, Sequence

from discord import ButtonStyle

from bastion.core.refusals import Refusal
from bastion.features.posts.views import Setup
from bastion.features.servers.refusals import ServerRefusal
from bastion.features.servers.views import RoleUse, Server
from bastion.words import _, in_context, languages, later, plural
from bastion.words.refusals import refusal_words
from cogs.kit.clicks import click_id
from cogs.kit.markup import moment, role_mention
from cogs.kit.panel import panel
from cogs.kit.screen import Control, Screen, button, member_menu
from cogs.servers.problems import Bar, bar_words, failure_words
from cogs.setup.questions import drop_crown_button

_LOST_ROLES = {
    RoleUse.PING: later("The role that I pinged was deleted. Choose another with `/setup role:`."),
    RoleUse.CHAMPION: later("The champions' role was deleted. Choose another with `/setup champion_role:`."),
}


def setup_screen(setup: Setup, note: str, barred: Mapping[RoleUse, Bar], warnings: Sequence[str]) -> Screen:
    """Draw the screen. To fit a phone it shows one trouble at a time, in place of the lesser settings."""
    server, lines = setup.server, [note] if note else []
    troubles = [f"⚠️ {warning}" for warning in (*warnings, *_role_warnings(server, barred))]
    if server.failure and server.failed_at:
        when, reason = moment(server.failed_at, "R"), failure_words(server.failure)
        failure = _("Last failure: {when}: {reason}", when=when, reason=reason)
        if setup.is_overdue or not troubles:
            troubles.insert(0, failure)
    if server.channel_id:
        lines += _status(setup, is_brief=len(troubles) > 1 or bool(warnings))
    else:
        zone = _("Time zone: `{zone}`", zone=server.zone.label)
        lines += [refusal_words(Refusal(ServerRefusal.NOT_SET_UP)), zone, *_language(server)]
    lines += troubles[:1]
    if more := len(troubles[1:]):
        lines.append("⚠️ " + plural("and {count} more", "and {count} more", more))
    to_allow = [use for use, bar in barred.items() if bar is Bar.NOT_ALLOWED]
    rows = [
        _posting(server),
        *(_roles(server, to_allow) if server.channel_id else []),
        [member_menu(_("Hide or show a member"), "hide")],
        [
            button(in_context("button", "Delete server data"), "delete-server"),
            button(in_context("button", "Players"), "setup-players"),
        ],
    ]
    return panel(_("Daily post"), lines, rows)


def _role_warnings(server: Server, barred: Mapping[RoleUse, Bar]) -> list[str]:
    warnings = [_(_LOST_ROLES[server.lost_role])] if server.lost_role else []
    for use, bar in barred.items():
        effect = [_("The post has no Ping me button.")] if use is RoleUse.PING else []
        warnings.append(" ".join([*effect, bar_words(bar, f"<@&{server.role_for(use)}>")]))
    return warnings


def _language(server: Server) -> list[str]:
    if server.language not in languages():
        return []
    return [_("Language: {language}", language=languages()[server.language])]


def _status(setup: Setup, *, is_brief: bool) -> list[str]:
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
    lesser = [
        _("Thread under each post: on") if server.has_threads else _("Thread under each post: off"),
        *_language(server),
        _("Last post: {when}", when=moment(last.sent_at, "f")) if last else _("Last post: none yet"),
    ]
    return [
        _("Channel: {channel}", channel=f"<#{server.channel_id}>"),
        _("Each day at {time} your time ({hour})", time=moment(due, "t"), hour=hour),
        _("Pings: {role}", role=pinged) if pinged else _("Pings: nobody"),
        *([_("Champions' role: {role}", role=crown)] if crown else []),
        *([] if is_brief else lesser),
        next_post,
        *([] if server.failure else [_("Last failure: none")]),
    ]


def _posting(server: Server) -> list[Control]:
    resume = button(in_context("button", "Resume"), "resume-posts", ButtonStyle.success)
    stop = button(in_context("button", "Stop posting"), "stop-posts", ButtonStyle.danger)
    change = button(in_context("button", "Change"), "setup-form")
    if not server.channel_id:
        return [button(in_context("button", "Set up"), "setup-form", ButtonStyle.success)]
    return [resume, change] if server.stopped else [resume, stop, change] if server.paused else [stop, change]


def _roles(server: Server, to_allow: Collection[RoleUse]) -> list[list[Control]]:
    """Return a row for each role, so that a phone need not wrap it."""
    if server.role_id:
        ping = [button(in_context("button", "Stop pinging"), click_id("stop-pings", server.role_id))]
    else:
        ping = [button(in_context("button", "Make ping role"), click_id("make-role", RoleUse.PING))]
    if RoleUse.PING in to_allow:
        ping.append(_allow(in_context("button", "Allow role"), server, RoleUse.PING))
    if RoleUse.CHAMPION in to_allow:  # its question also offers to drop the role
        crown = _allow(in_context("button", "Allow champions' role"), server, RoleUse.CHAMPION)
    elif server.champion_role_id:
        crown = drop_crown_button(server.champion_role_id)
    else:
        crown = button(in_context("button", "Make champions' role"), click_id("make-role", RoleUse.CHAMPION))
    return [ping, [crown]]


def _allow(label: str, server: Server, use: RoleUse) -> Control:
    return button(label, click_id("give-role", use, server.role_for(use)), ButtonStyle.primary)
