"""`bastion check`: everything that a run needs, tried without changing anything."""

import asyncio
import io
import tempfile
from collections.abc import Callable
from functools import partial

import discord
from PIL import Image

import bastion
import renderer
from bot import login
from bot.checklist import Checklist
from bot.commands import foreseen_refusal
from bot.hosting import check_health, check_public_address, check_table
from bot.logs import start_logging
from bot.problems import Problem
from bot.rehearsal.steps import read_channel_id, rehearse
from bot.settings import Settings, load_settings
from data import schema
from data.errors import StorageError


def check(channel: str | None) -> bool:
    """Print a line for each check, and say whether all passed. With a channel, rehearse in it too."""
    channel_id = None if channel is None else read_channel_id(channel)
    start_logging("error")
    checklist = Checklist()
    try:
        settings = load_settings()
    except Problem as problem:
        checklist.fix("Settings", problem)
        _try(checklist, "Picture", _picture)
        return False
    checklist.ok("Settings", "valid")
    client = discord.Client(intents=discord.Intents(guilds=True))
    _try(checklist, "Database", partial(_database, settings))
    _try(checklist, "Backups", partial(_backups, settings))
    _try(checklist, "Picture", _picture)
    _try(checklist, "Token", lambda: asyncio.run(_token(client, settings)))
    _try(checklist, "Table", lambda: asyncio.run(check_table(settings, client.application_id)))
    if settings.table_url:
        _try(checklist, "Address", lambda: asyncio.run(check_public_address(settings)))
    if settings.health_port:
        _try(checklist, "Health", lambda: asyncio.run(check_health(settings)))
    if channel_id is not None and client.user:
        rehearse(settings, channel_id, checklist)
    return checklist.has_passed


def _try(checklist: Checklist, name: str, test: Callable[[], str]) -> None:
    try:
        checklist.ok(name, test())
    except (Problem, StorageError) as problem:
        checklist.fix(name, problem)


def _database(settings: Settings) -> str:
    version, newest = settings.storage.examine(), len(schema.migrations())
    if not version:
        return f"{settings.database} will be created on the first run"
    if version < newest:
        return f"{settings.database} is sound; the next run will back it up and upgrade it to format {newest}"
    return f"{settings.database} is sound (format {version})"


def _backups(settings: Settings) -> str:
    if not settings.backup_days:
        return "daily backups are off"
    folder = settings.daily_backups
    try:
        tempfile.TemporaryFile(dir=next(each for each in (folder, *folder.parents) if each.exists())).close()
    except OSError as error:
        raise Problem(
            f"Cannot write in {folder}: {error.strerror}. Fix that, or set BASTION_BACKUP_FOLDER."
        ) from None
    return f"daily in {folder}, the last {settings.backup_days} kept"


def _picture() -> str:
    try:
        picture = renderer.draw_board(bastion.deal(1))
        image = Image.open(io.BytesIO(picture))
        image.load()
    except (OSError, ImportError) as error:
        raise Problem(f"Cannot draw a board: {error}. Install Bastion and Pillow again.") from None
    return f"drew a board ({image.width} x {image.height}, {len(picture) // 1000} KB)"


async def _token(client: discord.Client, settings: Settings) -> str:
    """Log in without opening the gateway, so that a running bot is not disturbed."""
    token = settings.require_token()
    with login.in_plain_words():
        async with client:
            await login.log_in(client, token)
    if client.application and client.application.interactions_endpoint_url:
        raise Problem(login.INTERACTIONS_GO_ELSEWHERE)
    if client.application and client.application.bot_require_code_grant:
        raise Problem("No invite link will work. Turn off Requires OAuth2 Code Grant on the Bot page.")
    if refusal := foreseen_refusal(client.application):
        raise Problem(refusal)
    who = "anyone" if client.application and client.application.bot_public else "only its owner"
    link = login.invite_link(client.application_id or 0)
    facts = [f"accepted for {client.user}, which {who} can invite with {link}"]
    operator = settings.operator.completed_by(client.application)
    if not operator.privacy_url:
        facts.append("players get the built-in privacy policy until BASTION_PRIVACY_URL is set")
    if not operator.contact:
        facts.append(f"they report problems to {operator.username} until BASTION_CONTACT is set")
    return " ; ".join(facts)  # the space keeps the semicolon out of the link
