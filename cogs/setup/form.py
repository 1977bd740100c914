"""The one screen on which an admin chooses channel, time zone, hour, ping and thread."""

from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple

from discord import ButtonStyle, ChannelType, ComponentType

from bastion.core.days import Zone
from bastion.features.posts.views import DailyPost
from bastion.features.servers.commands.setup import SetupRequest
from bastion.features.servers.views import Server
from bastion.words import _, in_context, languages, speaking
from cogs.kit.clicks import click_id
from cogs.kit.screen import Control, Screen, button, menu, option
from cogs.posts.screens import daily_post

CHANNEL_TYPES = [
    *(ChannelType.text, ChannelType.news),
    *(ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread),
]
FIRST_HOUR = 9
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


class Draft(NamedTuple):
    """The admin's choices travel in the controls' ids, so nothing is stored until they are saved."""

    channel_id: int
    hour: int
    role_id: int  # 0 is none
    has_threads: bool
    zone: str  # empty until one is chosen

    def request(self, server: Server, language: str | None) -> SetupRequest:
        """Leave out a channel or a role that stays, since naming one starts posting or checks it again."""
        return SetupRequest(
            channel_id=None if self.channel_id == server.channel_id else self.channel_id,
            hour=self.hour,
            role_id=None if self.role_id == (server.role_id or 0) else self.role_id,
            zone=self.zone or None,
            language=language,
            has_threads=self.has_threads,
        )


def form_screen(
    draft: Draft, preview: DailyPost, language: str, now: datetime, *, is_first: bool, warnings: list[str]
) -> Screen:
    with speaking(language):
        post = daily_post(preview, offers_role=False)
    lines = [
        "### " + _("Daily post"),
        _("I post once a day. Choose where and when."),
        *(f"⚠️ {warning}" for warning in warnings),
        _("Language: {language}", language=languages()[language]),
        "-# " + _("For another language or time zone, use `/setup language:` or `/setup timezone:`."),
    ]
    hours = [
        option(_("Post at {hour}", hour=f"{hour:02}:00"), str(hour), chosen=hour == draft.hour)
        for hour in range(24)
    ]
    channel = _picker(
        ComponentType.channel_select, _("Choose a channel"), Step.CHANNEL, draft, draft.channel_id
    )
    ping = _picker(ComponentType.role_select, _("Pings: nobody"), Step.PING, draft, draft.role_id)
    thread = in_context("button", "Thread: on") if draft.has_threads else in_context("button", "Thread: off")
    is_ready = bool(draft.channel_id and (draft.zone or not is_first))
    return Screen(
        content="\n".join(lines),
        title=_("Preview"),
        text=post.content,
        picture=post.picture,
        rows=[
            [channel | {"channel_types": [each.value for each in CHANNEL_TYPES]}],
            [_zone_menu(_id(Step.ZONE, draft), draft.zone, now)],
            [menu(_("Post at {hour}", hour=f"{draft.hour:02}:00"), _id(Step.HOUR, draft), hours)],
            [ping | {"min_values": 0}],
            [
                button(thread, _id(Step.THREAD, draft)),
                button(
                    in_context("button", "Save"), _id(Step.SAVE, draft), ButtonStyle.success, enabled=is_ready
                ),
                button(in_context("button", "More"), "setup"),
            ],
        ],
    )


def zone_question(now: datetime) -> Screen:
    question = _("Days here start at midnight UTC. Which time zone is this server in?")
    return Screen(content=question, rows=[[_zone_menu("setup-zone", "", now)]])


def _id(step: Step, draft: Draft) -> str:
    return click_id("draft", step, *draft)


def _zone_menu(custom_id: str, chosen: str, now: datetime) -> Control:
    options = [
        option(
            f"{Zone(name).label.replace('_', ' ')} · {now.astimezone(Zone(name).clock):%H:%M}",
            name,
            chosen=name == chosen,
        )
        for name in dict.fromkeys([*chosen.split(), *_COMMON_ZONES.split()])
    ]
    return menu(_("Choose your time zone"), custom_id, options)


def _picker(kind: ComponentType, placeholder: str, step: Step, draft: Draft, chosen_id: int) -> Control:
    chosen = [{"id": str(chosen_id), "type": kind.name.removesuffix("_select")}] if chosen_id else []
    return {
        "type": kind.value,
        "placeholder": placeholder,
        "custom_id": _id(step, draft),
        "default_values": chosen,
    }
