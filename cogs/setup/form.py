"""The one screen on which an admin chooses channel, time zone, hour, ping and thread."""

from datetime import datetime
from enum import StrEnum, auto

import discord
from discord import ButtonStyle, ChannelType, ComponentType

from bastion.core.days import Zone
from bastion.features.servers.commands.form import SetupForm
from bastion.features.servers.commands.setup import SetupRequest
from bastion.features.servers.views import MORNING_HOUR
from bastion.words import _, in_context, languages
from cogs.kit.clicks import click_id
from cogs.kit.panel import panel
from cogs.kit.screen import Control, Screen, button, menu, option
from cogs.setup.checks import thread_warnings

CHANNEL_TYPES = [
    *(ChannelType.text, ChannelType.news),
    *(ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread),
]
# One fewer than a menu holds, which leaves room for the server's own.
_COMMON_ZONES = """
    America/Los_Angeles America/Denver America/Mexico_City America/Chicago America/Bogota America/New_York
    America/Santiago America/Sao_Paulo UTC Europe/London Europe/Paris Europe/Berlin Africa/Lagos
    Africa/Johannesburg Europe/Athens Europe/Moscow Asia/Dubai Asia/Kolkata Asia/Jakarta Asia/Singapore
    Asia/Tokyo Australia/Perth Australia/Sydney Pacific/Auckland"""


class Step(StrEnum):
    CHANNEL = auto()
    ZONE = auto()
    HOUR = auto()
    PING = auto()
    THREAD = auto()
    SAVE = auto()


def form_screen(
    form: SetupForm, changes: SetupRequest, guild: discord.Guild, language: str, now: datetime
) -> Screen:
    """Draw the form. The admin's changes travel in its ids, so nothing is stored until they are saved."""
    warnings = thread_warnings(guild, form.channel_id) if form.has_threads and form.channel_id else []
    lines = [
        _("I post once a day. Choose where and when."),
        *(f"⚠️ {warning}" for warning in warnings),
        _("Language: {language}", language=languages()[language]),
        "-# " + _("For another language or time zone, use `/setup language:` or `/setup timezone:`."),
    ]
    hours = [option(_post_at(hour), str(hour), chosen=hour == form.hour) for hour in range(24)]
    channel = _picker(
        ComponentType.channel_select,
        _("Choose a channel"),
        _id(Step.CHANNEL, changes),
        guild.get_channel_or_thread(form.channel_id or 0),
    )
    ping = _picker(
        ComponentType.role_select,
        _("Pings: nobody"),
        _id(Step.PING, changes),
        guild.get_role(form.role_id or 0),
    )
    thread = in_context("button", "Thread: on") if form.has_threads else in_context("button", "Thread: off")
    save = in_context("button", "Save")
    rows = [
        [channel | {"channel_types": [each.value for each in CHANNEL_TYPES]}],
        [_zone_menu(_id(Step.ZONE, changes), form.zone, now)],
        [menu(_post_at(form.hour), _id(Step.HOUR, changes), hours)],
        [ping | {"min_values": 0, "required": False}],
        [
            button(thread, _id(Step.THREAD, changes)),
            button(save, _id(Step.SAVE, changes), ButtonStyle.success, enabled=form.is_ready),
            button(in_context("button", "More"), "setup"),
        ],
    ]
    return panel(_("Daily post"), lines, rows)


def follow_up_question(now: datetime, *, has_zone: bool, has_hour: bool) -> Screen | None:
    """Ask for what a first /setup with options left out, and propose a morning hour."""
    lines = [] if has_zone else [_("Days here start at midnight UTC. Which time zone is this server in?")]
    if not has_hour:
        lines.append(
            _("I post at midnight for now. Pick below to move it to {hour}.", hour=_clock(MORNING_HOUR))
        )
    if not lines:
        return None
    if has_zone:
        morning = _id(Step.SAVE, SetupRequest(hour=MORNING_HOUR))
        control = button(_clock(MORNING_HOUR), morning, ButtonStyle.success)
    else:
        control = _zone_menu("setup-zone" if has_hour else click_id("setup-zone", MORNING_HOUR), None, now)
    return Screen(content="\n".join(lines), rows=[[control]])


def _id(step: Step, changes: SetupRequest) -> str:
    return click_id(
        "draft", step, changes.channel_id, changes.hour, changes.role_id, changes.has_threads, changes.zone
    )


def _clock(hour: int) -> str:
    return f"{hour:02}:00"


def _post_at(hour: int) -> str:
    return _("Post at {hour}", hour=_clock(hour))


def _zone_menu(custom_id: str, chosen: str | None, now: datetime) -> Control:
    options = [
        option(
            f"{Zone(name).label.replace('_', ' ')} · {now.astimezone(Zone(name).clock):%H:%M}",
            name,
            chosen=name == chosen,
        )
        for name in dict.fromkeys([*filter(None, [chosen]), *_COMMON_ZONES.split()])
    ]
    return menu(_("Choose your time zone"), custom_id, options)


def _picker(
    kind: ComponentType, placeholder: str, custom_id: str, chosen: discord.abc.Snowflake | None
) -> Control:
    picker: Control = {"type": kind.value, "placeholder": placeholder, "custom_id": custom_id}
    if chosen:
        picker["default_values"] = [{"id": str(chosen.id), "type": kind.name.removesuffix("_select")}]
    return picker
