"""Telling Discord about the slash commands."""

import hashlib
import json
import logging

import discord
from discord import app_commands

from data import commands
from data.database import Database

log = logging.getLogger(__name__)


async def sync_if_changed(tree: app_commands.CommandTree[discord.Client], db: Database) -> dict[str, int]:
    """The commands' ids by name. Discord allows 200 creations a day, so a restart must not spend any."""
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    fingerprint = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
    application_id = tree.client.application_id or 0
    theirs = await tree.fetch_commands()
    same_names = {command.name for command in theirs} == {command["name"] for command in ours}
    if not same_names or fingerprint != await commands.fingerprint(db, application_id):
        theirs = await tree.sync()
        await commands.save_fingerprint(db, application_id, fingerprint)
        log.info("Sent %d slash commands to Discord.", len(theirs))
    return {command.name: command.id for command in theirs}
