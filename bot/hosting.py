"""Turning the table on as the operator's settings ask, and trying the ports beforehand."""

import asyncio
import errno
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import cast

import aiohttp
import discord
from yarl import URL

from activity.serving import serve_table
from activity.sign_in import Application
from bot.client import BastionBot
from bot.problems import Misconfigured, cannot_listen
from bot.settings import Settings
from cogs.kit.links import link_button
from cogs.table import TableAddress, TableCog

log = logging.getLogger(__name__)


@asynccontextmanager
async def serving_table(bot: BastionBot, settings: Settings) -> AsyncIterator[str]:
    """Serve the table once the bot has logged in, and yield its address."""
    address, application = _address(settings), _application(settings, bot.application_id)
    table = serve_table(bot.kit.door, settings.table_host, settings.table_port or 0, address, application)
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(table)
        except (OSError, UnicodeError) as error:
            raise cannot_listen("table", settings.table_port, error) from None
        cog = cast(TableCog, bot.get_cog(TableCog.__name__))
        cog.turn_on(TableAddress(address, application is not None))
        log.info("The table is at %s%s", address, ", and is an Activity too" if application else "")
        yield address


async def check_table(settings: Settings, application_id: int | None) -> str:
    """Describe the table's set-up. The client secret is tried only if the application's id is known."""
    if not settings.table_port:
        if settings.client_secret:
            raise Misconfigured(
                "DISCORD_CLIENT_SECRET adds the Activity only with BASTION_TABLE_PORT set too."
            )
        return "off; BASTION_TABLE_PORT turns it on"
    await _check_port("table", settings.table_host, settings.table_port)
    address = URL(_address(settings))
    facts = [f"on port {settings.table_port}, with links to {address}"]
    if not settings.table_url:
        facts.append("other devices need BASTION_TABLE_URL")
    elif address.scheme != "https":
        facts.append("without HTTPS, others on the network can read them")
    if not link_button("", str(address)):
        facts.append("they are sent as text, since Discord takes no button to such a host")
    if application := _application(settings, application_id):
        if await application.is_refused():
            raise Misconfigured(
                "Discord refused DISCORD_CLIENT_SECRET. Copy it again from the OAuth2 page. "
                "If it is right, Discord is blocking sign-ins from this machine or this application."
            )
        facts.append("the Activity is on")
    return "; ".join(facts)


async def check_health(settings: Settings) -> str:
    await _check_port("health", settings.health_host, settings.health_port or 0)
    return f"at {_local(settings.health_host, settings.health_port)}/health"


async def _check_port(what: str, host: str, port: int) -> None:
    try:
        (await asyncio.get_running_loop().create_server(asyncio.Protocol, host, port)).close()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE or not await _is_ours(_local(host, port)):
            raise cannot_listen(what, port, error) from None


async def _is_ours(address: str) -> bool:
    """Tell whether a running Bastion is what answers at this address."""
    try:
        async with aiohttp.request("HEAD", address, timeout=aiohttp.ClientTimeout(3)) as answer:
            return answer.headers.get("Server") == "Bastion"
    except (aiohttp.ClientError, TimeoutError):
        return False


def _address(settings: Settings) -> str:
    return settings.table_url or _local(settings.table_host, settings.table_port)


def _local(host: str, port: int | None) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _application(settings: Settings, application_id: int | None) -> Application | None:
    if not (settings.client_secret and application_id):
        return None
    secret = settings.client_secret.get_secret_value()
    return Application(discord.http.Route.BASE, application_id, secret, settings.require_token())
