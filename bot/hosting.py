"""Turning the table on as the operator's settings ask, and trying the ports beforehand."""

import asyncio
import errno
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import cast

import aiohttp
import discord
from yarl import URL

from activity.server import Routes, listening
from activity.serving import serve_table
from activity.sign_in import Application
from activity.websocket import BrowserSocket
from bot.client import BastionBot
from bot.problems import Misconfigured, Problem, cannot_listen
from bot.settings import Settings
from cogs.kit.links import link_button
from cogs.table import TableAddress, TableCog

log = logging.getLogger(__name__)

_SECONDS_TO_FETCH = 15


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


async def check_public_address(settings: Settings) -> str:
    """Fetch the page and open its socket as a player's browser would, through whatever stands in front."""
    address = _address(settings)
    async with AsyncExitStack() as stack:
        with suppress(OSError):  # a running bot has the port. Otherwise the page is served for this moment
            routes = Routes(address, None, BrowserSocket.close)
            await stack.enter_async_context(listening(routes, settings.table_host, settings.table_port or 0))
        timeout = aiohttp.ClientTimeout(_SECONDS_TO_FETCH)
        session = await stack.enter_async_context(aiohttp.ClientSession(timeout=timeout))
        if trouble := await _trouble_fetching(session, address):
            raise Problem(
                f"{address} {trouble}. It must lead to port {settings.table_port}, with WebSockets: "
                'see "The table over HTTPS" in docs/operating.md.'
            )
    return f"{address} serves the table, and passes WebSockets"


async def _trouble_fetching(session: aiohttp.ClientSession, address: str) -> str | None:
    try:
        async with session.get(f"{address}/", allow_redirects=False) as page:
            if page.status != 200:
                return f"answers {page.status} {page.reason}"
            if b"<title>Bastion</title>" not in await page.read():
                return "serves another page, not the table"
        await (await session.ws_connect(f"{address}/socket", origin=str(URL(address).origin()))).close()
    except aiohttp.WSServerHandshakeError as error:
        if error.status == 403:
            return "refuses the table's socket (403). If you changed BASTION_TABLE_URL, restart the bot"
        return f"serves the page, but answers its WebSocket with {error.status}"
    except aiohttp.ClientSSLError:
        return "has no certificate that a browser would trust"
    except TimeoutError:
        return f"does not answer this machine within {_SECONDS_TO_FETCH} s"
    except aiohttp.ClientError as error:
        return f"cannot be reached from this machine ({str(error).rstrip('.')})"
    return None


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
