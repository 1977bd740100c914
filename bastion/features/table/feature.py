"""What the table registers with the core."""

from bastion.core.context import Context
from bastion.core.feature import Feature
from data import table


async def _forget_expired_sessions(context: Context) -> None:
    async with context.changes.begin() as change:
        await table.forget_expired(change.db, context.now)


TABLE = Feature(export=table.EXPORT, listeners=(), hourly=[_forget_expired_sessions])
