"""The form on which an admin sets the daily post up."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bastion.core.command import AdminCommand
from bastion.core.context import Context
from bastion.features.accounts.commands.timezones import ReadZone
from bastion.features.servers import settings
from bastion.features.servers.commands.setup import NO_ROLE, SetupRequest, check_hour
from bastion.features.servers.views import MORNING_HOUR


class SetupForm(NamedTuple):
    """What the form shows: the server's settings as they are now, with the admin's changes on top."""

    channel_id: int | None
    hour: int
    role_id: int | None
    has_threads: bool
    zone: str | None
    language: str | None
    is_first: bool
    request: SetupRequest  # what Save would send

    @property
    def is_ready(self) -> bool:
        return bool(self.channel_id and (self.zone or not self.is_first))


@dataclass(frozen=True)
class FillInForm(AdminCommand[SetupForm]):
    """Return the form with these changes. A first one proposes the admin's channel and a morning hour."""

    changes: SetupRequest
    here: int | None  # the admin's channel, if it can take the post
    can_thread_here: bool

    async def apply(self, context: Context, server_id: int) -> SetupForm:
        server, request = await settings.load(context.db, server_id), self.changes
        check_hour(request.hour)
        if is_first := not server.channel_id:
            request = replace(
                request,
                channel_id=request.channel_id or self.here,
                hour=MORNING_HOUR if request.hour is None else request.hour,
                has_threads=self.can_thread_here if request.has_threads is None else request.has_threads,
            )
        # Naming a channel starts posting, and naming a role checks it again, so one that stays is left out.
        if request.channel_id == server.channel_id:
            request = replace(request, channel_id=None)
        if request.role_id == (server.role_id or NO_ROLE):
            request = replace(request, role_id=None)
        return SetupForm(
            channel_id=request.channel_id or server.channel_id or None,
            hour=server.hour if request.hour is None else request.hour,
            role_id=server.role_id if request.role_id is None else request.role_id or None,
            has_threads=server.has_threads if request.has_threads is None else request.has_threads,
            zone=await ReadZone(request.zone).run(context) if request.zone else server.zone.name,
            language=server.language or (request.first_language if is_first else None),
            is_first=is_first,
            request=request,
        )
