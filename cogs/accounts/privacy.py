"""A player's data: seeing, exporting and deleting it."""

from discord import Interaction, app_commands

from bastion.features.accounts.commands.account import DeleteData, ExportData
from bastion.words import later
from cogs.accounts import privacy_screens
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.router import on_click


class PrivacyCog(BastionCog):
    @app_commands.command(
        name="privacy", description=later("See, export or delete what is stored about you.")
    )
    @guarded
    async def privacy_command(self, interaction: Interaction) -> None:
        await self.overview(interaction)

    @on_click("privacy")
    async def overview(self, interaction: Interaction) -> None:
        await self.replies.show(interaction, privacy_screens.overview(self.operator))

    @on_click("policy")
    async def policy(self, interaction: Interaction) -> None:
        await self.replies.show(interaction, privacy_screens.policy(self.operator))

    @on_click("export", anew=True)
    async def export(self, interaction: Interaction) -> None:
        export = await self.dispatcher.ask(interaction, ExportData(interaction.filesize_limit))
        with export.file:
            await self.replies.send(interaction, privacy_screens.export_screen(export))

    @on_click("delete")
    async def delete(self, interaction: Interaction, confirmed: bool = False) -> None:
        if confirmed:
            await self.dispatcher.ask(interaction, DeleteData())
        await self.replies.show(
            interaction, privacy_screens.deleted() if confirmed else privacy_screens.confirmation()
        )
