"""What the solver does while nobody is waiting for it."""

from bastion.core.command import BotCommand
from bastion.core.context import Context
from bastion.services.registry import services


class RunIdleWork(BotCommand[None]):
    async def run(self, context: Context) -> None:
        services(context).workers.rest()
        services(context).deal_stock.grow_later()
