"""What each cog is handed."""

from collections.abc import Callable, Coroutine
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from discord import Interaction
from discord.ext import commands

from bastion.play.services import Services
from cogs.kit.boards import Boards
from cogs.kit.boundary import Boundary
from cogs.kit.clicks import Router
from cogs.kit.replies import Replies


class Kit:
    def __init__(self, client: commands.AutoShardedBot, services: Services) -> None:
        self.client, self.services = client, services
        self.replies = Replies()
        self.boards = Boards(services, self.replies)
        self.boundary = Boundary(self.replies, self.boards)
        self.router = Router()


class BastionCog(commands.Cog):
    def __init__(self, kit: Kit) -> None:
        self.client, self.services = kit.client, kit.services
        self.replies, self.boards, self.boundary = kit.replies, kit.boards, kit.boundary
        kit.router.add(self)


Cog = TypeVar("Cog", bound=BastionCog)
Options = ParamSpec("Options")


def guarded(
    command: Callable[Concatenate[Cog, Interaction, Options], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[Cog, Interaction, Options], Coroutine[Any, Any, None]]:
    """Run a slash command inside the error boundary, as every click is."""

    @wraps(command)
    async def run(
        cog: Cog, interaction: Interaction, /, *args: Options.args, **options: Options.kwargs
    ) -> None:
        await cog.boundary.run(interaction, partial(command, cog, interaction, *args, **options))

    return run
