"""The `timezone` option of a command."""

from contextlib import suppress

from discord import Interaction, app_commands

from bastion.core.days import Zone
from bastion.core.refusals import Refusal
from bastion.features.accounts.commands.timezones import SuggestZones
from cogs.kit.cog import BastionCog
from cogs.kit.screen import MENU_LENGTH


async def suggest_zones(
    cog: BastionCog, interaction: Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    """Suggest zones, each with its time now, which is how people tell them apart."""
    with suppress(Refusal):
        return [
            app_commands.Choice(
                name=f"{Zone(zone).label} · {cog.clock().astimezone(Zone(zone).clock):%H:%M}", value=zone
            )
            for zone in (await cog.dispatcher.ask(interaction, SuggestZones(typed)))[:MENU_LENGTH]
        ]
    return []
