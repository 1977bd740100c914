"""From an error in sending a post or opening its thread to the cause that /setup shows."""

from enum import StrEnum

from bastion.core.refusals import Refusal, RefusalCode
from bastion.features.servers.views import Cause, Failure
from cogs.kit.outgoing import LOCKED_THREAD, Gone, NotSent
from cogs.servers.channels import ChannelRefuses

_OUR_OWN: dict[StrEnum, Cause] = {
    RefusalCode.DISK_FULL: Cause.DISK_FULL,
    RefusalCode.DATABASE_DOWN: Cause.DATABASE_DOWN,
}


def failure_of(error: Exception) -> Failure:
    match error:
        case ChannelRefuses():
            return error.failure
        case NotSent() if error.code == LOCKED_THREAD:
            return Failure(Cause.THREAD_LOCKED)
        case Gone():
            return Failure(Cause.CHANNEL_DELETED)
        case NotSent(status=403):
            return Failure(Cause.FORBIDDEN, {"code": error.code})
        case NotSent(status=0):
            return Failure(Cause.UNREACHABLE)
        case NotSent():
            return Failure(Cause.DISCORD_ERROR, {"status": error.status, "code": error.code})
        case Refusal():
            return Failure(_OUR_OWN.get(error.code, Cause.BUSY))
    return Failure(Cause.SURPRISE)
