"""The date, and the work that is done by the clock."""

from datetime import date

from bastion.core.command import BotCommand, Command
from bastion.core.context import Context
from bastion.core.feature import Registry


class RunHourlyWork(BotCommand[None]):
    async def run(self, context: Context) -> None:
        for work in context.env(Registry).hourly:
            await work(context)


class Today(Command[date]):
    async def run(self, context: Context) -> date:
        return context.today
