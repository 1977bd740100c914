"""The job that keeps the champions' role on the champions."""

from contextlib import suppress

import discord

from bastion.features.servers.commands.champion_role import (
    CROWN,
    forget_holder,
    list_role_changes,
    note_holder,
)
from bastion.features.servers.views import RoleChange
from bastion.services.jobs import Job
from cogs.kit.cog import BastionCog, Kit
from cogs.kit.outgoing import Gone, NoAccess
from cogs.servers.roles import bar_to_giving


class ChampionRoleCog(BastionCog):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.jobs.register(CROWN, self._pass_on)

    async def _pass_on(self, job: Job) -> int | None:
        changes, again_at = await self.as_the_bot(list_role_changes(job.server_id))
        guild, refusal = self.client.get_guild(job.server_id), None
        for change in changes:
            if guild is None or guild.unavailable:
                raise NoAccess("the server is unavailable")
            try:
                await (self._give if change.is_given else self._take)(guild, change)
            except NoAccess as error:  # the other changes may still be allowed
                refusal = error
        if refusal:
            raise refusal
        return again_at

    # These go by id, since the library's own way needs the member fetched first.
    async def _give(self, guild: discord.Guild, change: RoleChange) -> None:
        role = guild.get_role(change.role_id)
        if role is None:
            return
        if bar := bar_to_giving(role):  # /setup says why
            raise NoAccess(bar.name.lower())
        # Noted first, so that no crash leaves a role that is never taken back.
        await self.as_the_bot(note_holder(guild.id, change, is_pending=True))
        try:
            await self.outgoing.request(
                lambda: self.client.http.add_role(guild.id, change.player_id, role.id)
            )
        except Gone:
            await self.as_the_bot(forget_holder(guild.id, change))
        else:
            await self.as_the_bot(note_holder(guild.id, change, is_pending=False))

    async def _take(self, guild: discord.Guild, change: RoleChange) -> None:
        if guild.get_role(change.role_id):
            with suppress(Gone):
                await self.outgoing.request(
                    lambda: self.client.http.remove_role(guild.id, change.player_id, change.role_id)
                )
        await self.as_the_bot(forget_holder(guild.id, change))
