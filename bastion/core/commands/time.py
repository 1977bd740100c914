"""The date, and the work that is done by the clock."""

from datetime import date

from bastion.core.bot_command import bot_command
from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.feature import registry


@bot_command
async def run_hourly_work(context: Context) -> None:
    for work in registry(context).hourly:
        await work(context)


class Today(Command[date]):
    async def run(self, context: Context) -> date:
        return context.today
