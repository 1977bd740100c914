"""Asking Discord who has opened the Activity, and where. The page's own word counts for nothing."""

import asyncio
import logging
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any, NamedTuple

import aiohttp

log = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 0.5
_TRIES = 3
_SECONDS_IN_ALL = 12  # a connection that has not signed in is dropped soon after
_LONGEST_WAIT = 3  # the page waits out a longer one, with no connection open
_TIMEOUT = aiohttp.ClientTimeout(total=4)
_EXCHANGE, _USER, _INSTANCE = "token exchange", "user lookup", "instance lookup"
_ADVICE = {
    (_EXCHANGE, 401): " Check DISCORD_CLIENT_SECRET.",
    (_EXCHANGE, 403): " Discord is blocking this machine or this application.",
    (_INSTANCE, 401): " Check DISCORD_TOKEN.",
}


class NotSignedIn(Exception):
    def __init__(self, retry_after: float | None = None) -> None:
        self.retry_after = retry_after  # seconds until a new code may work; None if none will


class Identity(NamedTuple):
    user_id: int
    server_id: int | None
    channel_id: int | None
    name: str | None
    locale: str
    access_token: str  # which the page hands to Discord's client; it is never kept


class _Reply(NamedTuple):
    status: int  # 0 if no answer came
    body: dict[str, Any]
    retry_after: float = 0

    @property
    def code(self) -> str:
        """Return the code only if it is a plain word or number, since it goes in the log."""
        code = str(self.body.get("code", self.body.get("error", "")))
        return code if re.fullmatch(r"\w{1,40}", code) else "none"

    @property
    def is_temporary(self) -> bool:
        return self.status in (0, 429) or self.status >= 500


@dataclass
class Application:
    api: str
    id: int
    client_secret: str = field(repr=False)
    bot_token: str = field(repr=False)
    _limited_until: float = field(default=0, init=False)

    @property
    def origin(self) -> str:
        """Return the origin from which Discord's proxy serves the page."""
        return f"https://{self.id}.discordsays.com"

    async def identify(self, code: str, instance_id: str) -> Identity:
        if (wait := self._limited_until - time.monotonic()) > 0:
            raise NotSignedIn(wait)
        try:
            async with asyncio.timeout(_SECONDS_IN_ALL), self._session() as http:
                return await self._identify(http, code, instance_id)
        except TimeoutError:
            log.warning("Activity sign-in failed: Discord took more than %d s.", _SECONDS_IN_ALL)
            raise NotSignedIn(SECONDS_BETWEEN_TRIES) from None
        except (KeyError, TypeError, ValueError) as error:
            log.warning("Activity sign-in failed: Discord's answer could not be read (%r).", error)
            raise NotSignedIn from None

    async def is_refused(self) -> bool:
        """Try a code that cannot be right, which gets 400 where a real one would work."""
        async with self._session() as http:
            reply = await _request(http, "POST", f"{self.api}/oauth2/token", data=self._exchange("check"))
        if reply.status not in (400, 401):
            _log_failure(_EXCHANGE, reply)
        return reply.status in (401, 403) or reply.code == "invalid_client"

    def _session(self) -> aiohttp.ClientSession:
        # Discord may block a request whose User-Agent is not of this form.
        agent = f"DiscordBot ({self.origin}, {version('bastion-solitaire')})"
        return aiohttp.ClientSession(timeout=_TIMEOUT, headers={"User-Agent": agent})

    def _exchange(self, code: str) -> dict[str, str]:
        client = {"client_id": str(self.id), "client_secret": self.client_secret}
        return client | {"grant_type": "authorization_code", "code": code}

    async def _identify(self, http: aiohttp.ClientSession, code: str, instance_id: str) -> Identity:
        async def get(step: str, path: str, authorization: str) -> dict[str, Any]:
            return await self._ask(http, step, "GET", path, headers={"Authorization": authorization})

        grant = await self._ask(http, _EXCHANGE, "POST", "/oauth2/token", data=self._exchange(code))
        token = grant["access_token"]
        user = await get(_USER, "/users/@me", f"Bearer {token}")
        path = f"/applications/{self.id}/activity-instances/{instance_id}"
        instance = await get(_INSTANCE, path, f"Bot {self.bot_token}")
        # Otherwise anyone could name another server's instance, and be ranked there.
        if user["id"] not in instance["users"]:
            log.warning("Activity sign-in failed at the %s: the player is not in that instance.", _INSTANCE)
            raise NotSignedIn
        guild, channel = (instance["location"].get(name) for name in ("guild_id", "channel_id"))
        server_id, channel_id = int(guild) if guild else None, int(channel) if guild and channel else None
        name = user.get("global_name") or user.get("username")
        return Identity(int(user["id"]), server_id, channel_id, name, user.get("locale", ""), token)

    async def _ask(
        self, http: aiohttp.ClientSession, step: str, method: str, path: str, **options: Any
    ) -> dict[str, Any]:
        for tries in range(1, _TRIES + 1):
            reply = await _request(http, method, self.api + path, **options)
            if reply.status == 200:
                return reply.body
            _log_failure(step, reply)
            if reply.retry_after:
                self._limited_until = max(self._limited_until, time.monotonic() + reply.retry_after)
            wait = reply.retry_after or SECONDS_BETWEEN_TRIES * tries
            may_be_new = (step, reply.status) == (_INSTANCE, 404)  # the instance began only a moment ago
            if not (reply.is_temporary or may_be_new) or wait > _LONGEST_WAIT or tries == _TRIES:
                break
            await asyncio.sleep(wait)
        raise NotSignedIn(wait if reply.is_temporary or reply.code == "invalid_grant" else None)


async def _request(http: aiohttp.ClientSession, method: str, url: str, **options: Any) -> _Reply:
    body: dict[str, Any] = {}
    retry_after = 0.0
    try:
        async with http.request(method, url, **options) as response:
            with suppress(TypeError, ValueError):  # a proxy's error page is not JSON
                body = dict(await response.json(content_type=None))
            with suppress(TypeError, ValueError):
                retry_after = float(body.get("retry_after") or response.headers.get("Retry-After", 0))
            return _Reply(response.status, body, retry_after)
    except (aiohttp.ClientError, TimeoutError) as error:
        return _Reply(0, {"error": type(error).__name__})


def _log_failure(step: str, reply: _Reply) -> None:
    status, advice = reply.status or "none", _ADVICE.get((step, reply.status), "")
    log.warning("Activity sign-in failed at the %s: status %s, code %s.%s", step, status, reply.code, advice)
