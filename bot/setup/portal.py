"""The application's settings in the Developer Portal: which to change, and which only its owner can."""

import base64
from dataclasses import dataclass, field
from typing import Any

import discord

from bot import login
from bot.problems import Problem
from renderer.icon import draw_icon

Json = dict[str, Any]

DESCRIPTION = (
    "Solitaire for your server: a three-minute puzzle every morning, and whole games for those who want "
    "more. Type /bastion to play."
)
_TAGS = ["game", "solitaire", "cards", "puzzle", "daily"]
_GUILD, _USER = "0", "1"
_PARAMS = "oauth2_install_params"
_INSTALLS = {
    _GUILD: {"scopes": list(login.SCOPES), "permissions": str(login.PERMISSIONS.value)},
    _USER: {"scopes": ["applications.commands"], "permissions": "0"},
}


@dataclass
class Plan:
    bot_name: str
    application_id: int
    changes: list[str] = field(default_factory=list)  # what `fields` and `avatar` will do, in words
    fields: Json = field(default_factory=dict)  # for PATCH /applications/@me
    avatar: bytes | None = None
    by_hand: list[str] = field(default_factory=list)  # each ends with its page's address


async def plan_changes(token: str) -> Plan:
    """Check the token with Discord, and work out what the application lacks. This changes nothing."""
    async with login.without_gateway(token) as client:
        assert client.user
        # AppInfo can neither show nor send an install context that has no link.
        application = dict(await client.http.application_info())
    plan = Plan(str(client.user), int(client.application_id or 0))
    _plan_installs(plan, application)
    _plan_looks(plan, application, has_avatar=client.user.avatar is not None)
    _list_work_by_hand(plan, application)
    return plan


async def apply(plan: Plan, token: str) -> None:
    async with login.without_gateway(token) as client:
        assert client.user
        what, page = "the application's settings", "installation"
        try:
            if plan.fields:
                await client.http.edit_application_info(reason=None, payload=plan.fields)
            what, page = "the avatar", "bot"
            if plan.avatar:
                await client.user.edit(avatar=plan.avatar)
        except discord.HTTPException as error:
            raise Problem(
                f"Discord refused {what} ({login.discords_words(error)}). Run `bastion setup` again later, "
                f"or see {login.portal_link(plan.application_id, page)}"
            ) from None


def _plan_installs(plan: Plan, application: Json) -> None:
    before: Json = application.get("integration_types_config") or {}
    after: Json = {_GUILD: {}, _USER: {}} | before
    if _GUILD not in before:
        plan.changes.append("Let servers add the bot (Guild Install)")
    if _USER not in before:
        plan.changes.append("Let people add it to their own apps, to play anywhere (User Install)")
    # Discord refuses an install link for a private bot, and a custom link is the owner's own.
    if application["bot_public"] and not application.get("custom_install_url"):
        link = after[_GUILD].get(_PARAMS) or application.get("install_params") or {}
        if not int(link.get("permissions", 0)) and set(link.get("scopes", ())) <= set(login.SCOPES):
            after[_GUILD] = {_PARAMS: _INSTALLS[_GUILD]}
            plan.fields["install_params"] = _INSTALLS[_GUILD]
            plan.changes.append(f"Make Add App add the bot, with {login.permission_names(login.PERMISSIONS)}")
        elif lacking := _lacking(link):
            page = login.portal_link(plan.application_id, "installation")
            plan.by_hand.append(f"Your own Default Install Settings are kept, but lack {lacking}: {page}")
        if _USER not in before:
            after[_USER] = {_PARAMS: _INSTALLS[_USER]}
    if after != before:
        plan.fields["integration_types_config"] = after


def _lacking(link: Json) -> str:
    if "bot" not in link["scopes"]:
        return "the bot scope"
    granted = discord.Permissions(int(link["permissions"]))
    return "" if granted.administrator else login.permission_names(login.PERMISSIONS & ~granted)


def _plan_looks(plan: Plan, application: Json, *, has_avatar: bool) -> None:
    if not application.get("description"):
        plan.fields["description"] = DESCRIPTION
        plan.changes.append(f'Set the description to "{DESCRIPTION}"')
    if not application.get("tags"):
        plan.fields["tags"] = _TAGS
        plan.changes.append(f"Set the tags to {', '.join(_TAGS)}")
    if not application.get("icon"):
        plan.fields["icon"] = f"data:image/png;base64,{base64.b64encode(draw_icon()).decode()}"
        plan.changes.append("Set the application's icon to Bastion's tower")
    if not has_avatar:
        plan.avatar = draw_icon()
        plan.changes.append("Set the bot's avatar to Bastion's tower")


def _list_work_by_hand(plan: Plan, application: Json) -> None:
    def add(work: str, page: str) -> None:
        plan.by_hand.append(f"{work}: {login.portal_link(plan.application_id, page)}")

    if application.get("interactions_endpoint_url"):
        add("Clear Interactions Endpoint URL, or no command will reach this bot", "information")
    if application["bot_require_code_grant"]:
        add("Turn off Requires OAuth2 Code Grant, or no invite link will work", "bot")
    if application["bot_public"]:
        add("Anyone can add this bot. To stop that, set Install Link to None and untick Public Bot", "bot")
    if not application.get("privacy_policy_url"):
        add("Before others play, publish docs/privacy-policy.md and set Privacy Policy URL", "information")
