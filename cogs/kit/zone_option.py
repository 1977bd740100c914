"""The `timezone` option of a command."""

from contextlib import suppress

from discord import Interaction, app_commands

from bastion.play.door.placing import SuggestZones
from bastion.play.refusals import Refusal
from bastion.play.views.days import Zone
from cogs.kit.cog import BastionCog
from cogs.screens.screen import MENU_LENGTH


async def suggest_zones(
    cog: BastionCog, interaction: Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    """Each with its time now, which is how people tell them apart."""
    with suppress(Refusal):
        return [
            app_commands.Choice(
                name=f"{Zone(zone).label} · {cog.clock().astimezone(Zone(zone).clock):%H:%M}", value=zone
            )
            for zone in (await cog.desk.ask(interaction, SuggestZones(typed)))[:MENU_LENGTH]
        ]
    return []
