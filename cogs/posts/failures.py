"""From an error in a server's job to its cause."""

from enum import StrEnum

import discord

from bastion.core.refusals import Refusal, RefusalCode
from bastion.features.servers.views import Cause, Failure
from cogs.kit.replies import CONNECTION_ERRORS
from cogs.servers.channels import ChannelRefuses

_LOCKED_THREAD = 160005
_OUR_OWN: dict[StrEnum, Cause] = {
    RefusalCode.DISK_FULL: Cause.DISK_FULL,
    RefusalCode.DATABASE_DOWN: Cause.DATABASE_DOWN,
}


def failure_of(error: Exception) -> Failure:
    match error:
        case ChannelRefuses():
            return error.failure
        case discord.HTTPException() if error.code == _LOCKED_THREAD:
            return Failure(Cause.THREAD_LOCKED)
        case discord.NotFound():
            return Failure(Cause.CHANNEL_DELETED)
        case discord.Forbidden():
            return Failure(Cause.FORBIDDEN, {"code": error.code})
        case discord.HTTPException():
            return Failure(Cause.DISCORD_ERROR, {"status": error.status, "code": error.code})
        case Refusal():
            return Failure(_OUR_OWN.get(error.code, Cause.BUSY))
    return Failure(
        Cause.UNREACHABLE if isinstance(error, (*CONNECTION_ERRORS, TimeoutError)) else Cause.SURPRISE
    )
