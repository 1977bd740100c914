"""Asking Discord who has opened the Activity, and where. The page's own word counts for nothing."""

import logging
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import aiohttp

log = logging.getLogger(__name__)

_PATIENCE = aiohttp.ClientTimeout(total=4)  # for each of three requests


class NotSignedIn(Exception):
    pass


class Visitor(NamedTuple):
    user_id: int
    server_id: int | None
    locale: str
    access_token: str  # which the page hands to Discord's client; it is never kept


@dataclass(frozen=True)
class Application:
    api: str
    id: int
    client_secret: str = field(repr=False)
    bot_token: str = field(repr=False)

    @property
    def origin(self) -> str:
        """Where Discord's proxy serves the page from."""
        return f"https://{self.id}.discordsays.com"

    async def identify(self, code: str, instance_id: str) -> Visitor:
        try:
            async with aiohttp.ClientSession(timeout=_PATIENCE, raise_for_status=True) as http:
                return await self._identify(http, code, instance_id)
        except aiohttp.ClientResponseError as error:
            if error.status == 401:
                log.warning("Discord refused a sign-in to the Activity. Check DISCORD_CLIENT_SECRET.")
        except (aiohttp.ClientError, TimeoutError, KeyError, ValueError) as error:
            log.warning("Could not ask Discord about a sign-in to the Activity: %s", type(error).__name__)
        raise NotSignedIn

    async def is_refused(self) -> bool:
        """Tries a code that cannot be right. A wrong secret gets 401, and a right one only 400."""
        url, form = f"{self.api}/oauth2/token", self._exchange("check")
        with suppress(aiohttp.ClientError, TimeoutError):
            async with aiohttp.request("POST", url, data=form, timeout=_PATIENCE) as response:
                return response.status == 401
        return False

    def _exchange(self, code: str) -> dict[str, str]:
        client = {"client_id": str(self.id), "client_secret": self.client_secret}
        return client | {"grant_type": "authorization_code", "code": code}

    async def _identify(self, http: aiohttp.ClientSession, code: str, instance_id: str) -> Visitor:
        async def get(path: str, authorization: str) -> Any:
            async with http.get(self.api + path, headers={"Authorization": authorization}) as response:
                return await response.json()

        async with http.post(f"{self.api}/oauth2/token", data=self._exchange(code)) as response:
            token = (await response.json())["access_token"]
        user = await get("/users/@me", f"Bearer {token}")
        path = f"/applications/{self.id}/activity-instances/{instance_id}"
        instance = await get(path, f"Bot {self.bot_token}")
        # Otherwise anyone could name another server's instance, and be ranked there.
        if user["id"] not in instance["users"]:
            raise NotSignedIn
        server_id = instance["location"].get("guild_id")
        return Visitor(int(user["id"]), int(server_id) if server_id else None, user.get("locale", ""), token)
