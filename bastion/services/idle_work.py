"""What the solver does while nobody is waiting for it."""

from bastion.core.bot_command import bot_command
from bastion.core.context import Context
from bastion.services.registry import services


@bot_command
async def run_idle_work(context: Context) -> None:
    services(context).workers.rest()
    services(context).deal_stock.grow_later()
