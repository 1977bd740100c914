"""A server's settings, between the database and the views."""

import json

from bastion.core.days import Zone
from bastion.features.servers.views import Cause, Failure, RoleUse, Server
from data import servers
from data.database import Session
from data.servers import Choices, StoredServer


async def load(db: Session, server_id: int) -> Server:
    """A server that was never set up has the defaults, and is stopped."""
    stored = await servers.get(db, server_id)
    return server_of(stored) if stored else Server(server_id)


def server_of(stored: StoredServer) -> Server:
    return Server(
        *(stored.id, stored.channel_id, stored.hour, stored.role_id, stored.champion_role_id),
        zone=Zone(stored.zone, stored.first_day),
        language=stored.language,
        stopped=stored.stopped,
        paused=stored.paused,
        lost_role=RoleUse(stored.lost_role) if stored.lost_role else None,
        made_role_id=stored.made_role_id,
        made_champion_role_id=stored.made_champion_role_id,
        is_role_allowed=stored.is_role_allowed,
        is_champion_role_allowed=stored.is_champion_role_allowed,
        has_threads=stored.has_threads,
        failure=read_failure(stored.failure) if stored.failure else None,
        failed_at=stored.failed_at,
    )


async def save(db: Session, server: Server) -> None:
    first_day = str(server.zone.first_day) if server.zone.first_day else None
    choices = Choices(
        *(server.id, server.channel_id, server.hour, server.role_id, server.champion_role_id),
        *(server.zone.name, first_day, server.language),
        *(server.stopped, server.paused, server.lost_role),
        *(server.made_role_id, server.made_champion_role_id),
        *(server.is_role_allowed, server.is_champion_role_allowed, server.has_threads),
    )
    await servers.save(db, choices)


def write_failure(failure: Failure) -> str:
    return json.dumps([failure.cause, failure.values])


def read_failure(stored: str) -> Failure:
    try:
        cause, values = json.loads(stored)
        return Failure(Cause(cause), values)
    except (TypeError, ValueError):
        return Failure(Cause.IN_WORDS, {"words": stored})
