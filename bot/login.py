"""Getting in to Discord, and saying plainly why not."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord

from bot.problems import Misconfigured, Problem

log = logging.getLogger(__name__)

PORTAL = "https://discord.com/developers/applications"
SCOPES = ("bot", "applications.commands")
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
INTERACTIONS_GO_ELSEWHERE = (
    "The application has an Interactions Endpoint URL, so no command will reach this bot. "
    "Clear it under General Information in the Developer Portal."
)
_SECONDS_TO_LOG_IN = 90
_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Get a new one with Reset Token on the Bot page of the "
    "Developer Portal; the client secret and the public key are other things."
)
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord refused the shard numbers. Correct BASTION_SHARD_COUNT and BASTION_SHARD_IDS.",
    4011: "Discord requires more shards. Raise BASTION_SHARD_COUNT, or leave it out.",
}


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, scopes=SCOPES)


def portal_link(application_id: int, page: str) -> str:
    return f"{PORTAL}/{application_id}/{page}"


def permission_names(permissions: discord.Permissions) -> str:
    """List permissions as Discord's settings name them."""
    names = [name.replace("read_messages", "view_channels") for name, is_set in permissions if is_set]
    return ", ".join(name.replace("_", " ").title().replace(" In ", " in ") for name in names)


def discords_words(error: discord.HTTPException) -> str:
    """Quote Discord's error on one line."""
    return f"{error.status}, code {error.code}: {' '.join(error.text.split())[:300].rstrip('.')}"


@asynccontextmanager
async def without_gateway(token: str) -> AsyncIterator[discord.Client]:
    """Yield a client that only makes requests, so that a running bot is not disturbed."""
    with in_plain_words():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await log_in(client, token)
            yield client


async def log_in(client: discord.Client, token: str) -> None:
    # A network that swallows packets would otherwise keep the operator waiting for five minutes.
    async with asyncio.timeout(_SECONDS_TO_LOG_IN):
        await client.login(token)


@contextmanager
def in_plain_words() -> Iterator[None]:
    """Turn Discord's refusals and the network's failures into a Problem."""
    try:
        yield
    except discord.LoginFailure:
        raise Misconfigured(_REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code in _CLOSE_CODES:
            raise Misconfigured(_CLOSE_CODES[error.code]) from None
        raise Problem(f"Discord closed the connection with code {error.code}. Start again.") from None
    except discord.HTTPException as error:
        if error.status == 400:  # our own mistake, which deserves its traceback
            raise
        raise Problem(
            f"Discord answered with error {error.status}. Try again later, and see discordstatus.com."
        ) from None
    except aiohttp.ClientConnectorCertificateError:
        raise Problem(
            "Cannot verify Discord's certificate. Check this machine's clock and root certificates."
        ) from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError, discord.GatewayNotFound):
        raise Problem("Cannot reach Discord. Check this machine's network connection.") from None


async def ration_identifies(client: discord.AutoShardedClient) -> None:
    """Discord resets the token of a bot that connects too often, as one in a crash loop would."""
    recommended, _, limit = await client.http.get_bot_gateway()
    shards = len(client.shard_ids or range(client.shard_count or recommended))
    if seconds := identify_delay(shards, limit["remaining"], limit["total"], limit["reset_after"] / 1000):
        log.warning(
            "Only %d of today's %d connections to Discord are left, so waiting %.0f s. Is the bot crashing?",
            *(limit["remaining"], limit["total"], seconds),
        )
        await asyncio.sleep(seconds)


def identify_delay(shards: int, remaining: int, total: int, seconds_to_reset: float) -> float:
    """Nothing while half the allowance is left; after that, enough to make it last, with half to spare."""
    if remaining * 2 >= total:
        return 0
    return seconds_to_reset * min(2 * shards / max(remaining, 1), 1)
