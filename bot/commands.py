"""Telling Discord about the slash commands."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from bot.login import discords_words
from bot.problems import Misconfigured
from data import synced
from data.database import Database

log = logging.getLogger(__name__)

Tree = app_commands.CommandTree[discord.Client]

# Enabling Activities makes a command of this type. discord.py drops it, and Discord then refuses the sync.
_ENTRY_POINT = 4
_SET_BY_DISCORD = ("application_id", "version")


async def sync_if_changed(tree: Tree, db: Database) -> dict[str, int]:
    """Sync the commands only if needed, since Discord allows 200 creations a day. Return their ids."""
    ours = await _payload(tree)
    fingerprint = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
    application_id = tree.client.application_id or 0
    theirs = await _fetch(tree.client)
    same_names = _ids(theirs).keys() == {command["name"] for command in ours}
    if not same_names or fingerprint != await synced.fingerprint(db, application_id):
        kept = [command for command in theirs if command.get("type") == _ENTRY_POINT]
        theirs = await _overwrite(tree.client, [*ours, *kept])
        await synced.save_fingerprint(db, application_id, fingerprint)
        log.info("Sent %d slash commands to Discord.", len(ours))
    return _ids(theirs)


def foreseen_refusal(application: discord.AppInfo | None) -> str | None:
    """Say why Discord would refuse the commands, which are made for both kinds of install."""
    if application is None:
        return None
    as_user, in_guild = application.user_integration_config, application.guild_integration_config
    if (as_user is None) == (in_guild is None):  # with neither, Discord has not said
        return None
    return (
        f"Tick {'Guild' if as_user else 'User'} Install on the Installation page of the Developer Portal: "
        "Bastion's commands need it. `bastion setup` can do that for you."
    )


async def _payload(tree: Tree) -> list[dict[str, Any]]:
    if translator := tree.translator:
        return [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    return [command.to_dict(tree) for command in tree.get_commands()]


async def _fetch(client: discord.Client) -> list[Any]:
    """Fetch the commands with their translations, which an overwrite would otherwise erase."""
    route = discord.http.Route("GET", "/applications/{id}/commands", id=client.application_id)
    return [
        {field: value for field, value in command.items() if field not in _SET_BY_DISCORD}
        for command in await client.http.request(route, params={"with_localizations": "true"})
    ]


async def _overwrite(client: discord.Client, payload: list[Any]) -> list[Any]:
    try:
        return await client.http.bulk_upsert_global_commands(client.application_id or 0, payload)
    except discord.HTTPException as error:
        if error.status >= 500 or error.status == 429:  # which may pass by itself
            raise
        advice = foreseen_refusal(client.application) or "Check the application in the Developer Portal."
        raise Misconfigured(
            f"Discord refused the slash commands ({discords_words(error)}). {advice}"
        ) from None


def _ids(listed: list[Any]) -> dict[str, int]:
    return {command["name"]: int(command["id"]) for command in listed if command.get("type") != _ENTRY_POINT}
