"""What /setup asks before it gives out a role or deletes a server's data."""

from discord import ButtonStyle

from bastion.features.servers.views import RoleUse, ServerData
from bastion.words import _, in_context, number, plural
from cogs.kit.clicks import click_id
from cogs.kit.panel import panel
from cogs.kit.screen import Control, Screen, button


def role_question(use: RoleUse, role_id: int, hidden_channels: int) -> Screen:
    role = f"<@&{role_id}>"
    lines = [
        _("Anyone who taps Ping me would get {role}, and all that it opens.", role=role)
        if use is RoleUse.PING
        else _("Anyone who wins a week would get {role}, and all that it opens.", role=role),
        _("I can't tell what it opens in channels that are hidden from me, or with other bots."),
    ]
    if hidden_channels:
        lines.append(
            plural(
                "⚠️ {count} channel here is hidden from me.",
                "⚠️ {count} channels here are hidden from me.",
                hidden_channels,
            )
        )
    lines.append(_("If you aren't sure, I can make a new role that opens nothing."))
    answers = [
        _cancel(),
        button(in_context("button", "Make a new role"), click_id("make-role", use), ButtonStyle.success),
        button(
            in_context("button", "Give this role"),
            click_id("give-role", use, role_id, True),
            ButtonStyle.danger,
        ),
    ]
    drop = [drop_crown_button(role_id)] if use is RoleUse.CHAMPION else []
    # One a row, so that a phone need not wrap them. The yes comes last, away from the button that asked.
    return panel(_("Give out this role?"), lines, [[each] for each in (*answers[:-1], *drop, answers[-1])])


def drop_crown_button(role_id: int) -> Control:
    return button(in_context("button", "No champions' role"), click_id("stop-crowning", role_id))


def deletion_question(data: ServerData) -> Screen:
    server = data.server
    going = [
        _("The settings, and the daily post in {channel}", channel=f"<#{server.channel_id}>")
        if server.channel_id
        else _("The settings"),
        _("Time zone: `{zone}`", zone=server.zone.label),
        _("Players in the rankings: {number}", number=number(data.players)),
        _("Results, with any strikes: {number}", number=number(data.results)),
        _("Champions' titles: {number}", number=number(data.titles)),
        _("Hidden members: {number}", number=number(data.hidden)),
        _("Races: {number}", number=number(data.races)),
        _("Challenges: {number}", number=number(data.challenges)),
        _("Games played together, open or finished: {number}", number=number(data.group_games)),
    ]
    lines = [
        _("All of this goes at once, and cannot be brought back:"),
        *(f"- {each}" for each in going),
        _("Players keep their own games and streaks. Their past wins rank again if they play here again."),
        _("My messages here that name players are blanked."),
    ]
    delete = button(
        in_context("button", "Delete for good"), click_id("delete-server", True), ButtonStyle.danger
    )
    return panel(_("Delete this server's data?"), lines, [[_cancel(), delete]])


def _cancel() -> Control:
    """Return Cancel. It goes where the button that asked was, so a doubled tap agrees to nothing."""
    return button(in_context("button", "Cancel"), "setup")
