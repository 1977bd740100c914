"""Writing a command that only the bot may send as a plain function."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from bastion.core.command import BotCommand, Command, View
from bastion.core.context import Context

Arguments = ParamSpec("Arguments")


class _Call(BotCommand[View]):
    def __init__(self, call: Callable[[Context], Awaitable[View]]) -> None:
        self._call = call

    async def run(self, context: Context) -> View:
        return await self._call(context)


def bot_command(
    function: Callable[Concatenate[Context, Arguments], Awaitable[View]],
) -> Callable[Arguments, Command[View]]:
    """Turn `async def name(context, ...)` into `name(...)`, which makes a command for the door."""

    @wraps(function)
    def command(*args: Arguments.args, **options: Arguments.kwargs) -> Command[View]:
        return _Call(lambda context: function(context, *args, **options))

    return command
