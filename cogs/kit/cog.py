"""What each cog is handed."""

from collections.abc import Callable, Coroutine
from datetime import datetime
from functools import wraps
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar

from discord import Interaction, app_commands
from discord.ext import commands

from bastion.core.door import Door
from bastion.core.player import THE_BOT
from bastion.engine.rules import Variant
from bastion.features.servers.commands.setup import SeeServer
from bastion.features.servers.views import Server
from bastion.services.jobs import Shards
from bastion.words import language_for, languages, later, speaking
from cogs.kit.as_the_bot import AsTheBot
from cogs.kit.boundary import Boundary
from cogs.kit.dispatcher import Dispatcher
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.job_runner import JobRunner
from cogs.kit.operator import Operator
from cogs.kit.outgoing import Outgoing
from cogs.kit.public_messages import PublicMessages
from cogs.kit.replies import Replies
from cogs.kit.router import Router

GAME_CHOICES = [app_commands.Choice(name=variant.rules.name, value=variant.value) for variant in Variant]
AS_DISCORD = "discord"
LANGUAGE_CHOICES = [
    app_commands.Choice(name=later("Follow Discord"), value=AS_DISCORD),
    *(app_commands.Choice(name=name, value=code) for code, name in languages().items()),
]


class Kit:
    def __init__(
        self,
        client: commands.AutoShardedBot,
        door: Door,
        clock: Callable[[], datetime],
        operator: Operator,
        outgoing: Outgoing,
        shards: Shards,
    ) -> None:
        self.client, self.door, self.clock, self.operator = client, door, clock, operator
        self.as_the_bot, self.replies = AsTheBot(door), Replies()
        self.dispatcher = Dispatcher(door, self.replies)
        self.boundary = Boundary(self.replies, self.dispatcher)
        self.router = Router(self.dispatcher)
        self.outgoing, self.is_ours = outgoing, shards.has
        self.jobs = JobRunner(client, door, clock, outgoing, shards)
        self.messages = PublicMessages(client, door, clock, self.jobs, outgoing, self.replies)

    async def server_language(self, server_id: int) -> str:
        return self.language_of(await self.door.do(THE_BOT._replace(server_id=server_id), SeeServer()))

    def language_of(self, server: Server) -> str:
        guild = self.client.get_guild(server.id)
        return language_for(server.language or (guild and guild.preferred_locale))


class BastionCog(commands.Cog):
    screens: ClassVar[FeatureScreens] = FeatureScreens()

    def __init__(self, kit: Kit) -> None:
        self.client, self.door, self.clock = kit.client, kit.door, kit.clock
        self.replies, self.dispatcher, self.boundary = kit.replies, kit.dispatcher, kit.boundary
        self.operator = kit.operator
        self.is_ours = kit.is_ours
        self.jobs, self.messages, self.outgoing = kit.jobs, kit.messages, kit.outgoing
        self.as_the_bot, self.server_language = kit.as_the_bot, kit.server_language
        kit.router.add(self)
        kit.dispatcher.screens.add(self.screens)

    async def record_lines(self, interaction: Interaction) -> list[str]:
        """Return the lines that this feature adds to a player's /stats."""
        return []


Cog = TypeVar("Cog", bound=BastionCog)
Options = ParamSpec("Options")


def guarded(
    command: Callable[Concatenate[Cog, Interaction, Options], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[Cog, Interaction, Options], Coroutine[Any, Any, None]]:
    """Run a slash command in its player's language and inside the error boundary, as every click is."""

    @wraps(command)
    async def run(
        cog: Cog, interaction: Interaction, /, *args: Options.args, **options: Options.kwargs
    ) -> None:
        async def work() -> None:
            with speaking(await cog.dispatcher.language(interaction)):
                await command(cog, interaction, *args, **options)

        await cog.boundary.run(interaction, work)

    return run
