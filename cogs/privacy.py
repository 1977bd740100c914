"""A player's data: seeing, exporting and deleting it."""

import gzip
from asyncio import to_thread

from discord import Interaction, app_commands

from cogs.kit.clicks import on_click
from cogs.kit.cog import BastionCog, guarded
from cogs.screens import privacy


class Privacy(BastionCog):
    @app_commands.command(name="privacy", description="See, export or delete what is stored about you.")
    @guarded
    async def privacy_command(self, interaction: Interaction) -> None:
        await self.overview(interaction)

    @on_click("privacy")
    async def overview(self, interaction: Interaction) -> None:
        await self.replies.update(interaction, privacy.OVERVIEW)

    @on_click("export")
    async def export(self, interaction: Interaction) -> None:
        await self.replies.defer(interaction)
        data, name = await self.services.privacy.export(interaction.user.id), "bastion-data.json"
        if len(data) > interaction.filesize_limit:
            data, name = await to_thread(gzip.compress, data), f"{name}.gz"
        await self.replies.send(interaction, privacy.export_screen(data, name))

    @on_click("delete")
    async def delete(self, interaction: Interaction, confirmed: bool = False) -> None:
        if confirmed:
            await self.services.privacy.delete(interaction.user.id)
        await self.replies.update(interaction, privacy.DELETED if confirmed else privacy.CONFIRMATION)
