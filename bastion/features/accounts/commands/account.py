"""A player's own settings, records and data."""

from dataclasses import dataclass, replace
from typing import Any

from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.events import PlayerDeleted, SettingChanged
from bastion.core.feature import registry
from bastion.core.limits import Rate
from bastion.core.preferences import Preferences, is_a_setting, preferences_of, save_preferences
from bastion.core.refusals import Refusal, RefusalCode
from bastion.features.accounts.export import export
from bastion.features.accounts.refusals import AccountRefusal
from bastion.features.accounts.views import Export
from bastion.services.registry import services
from data import players

_EXPORTS = Rate(3, AccountRefusal.TOO_MANY_EXPORTS)
_RANKINGS_SWITCHES = Rate(10, RefusalCode.TOO_OFTEN)  # each redraws every message that names them


class SeeSettings(Command[Preferences]):
    async def run(self, context: Context) -> Preferences:
        return await preferences_of(context.db, context.player.id)


@dataclass(frozen=True)
class ChangeSetting(Command[Preferences]):
    name: str
    value: Any

    async def run(self, context: Context) -> Preferences:
        if not is_a_setting(self.name, self.value):
            raise Refusal(RefusalCode.NO_SUCH_THING)
        if self.name == "rankings":
            context.spend(_RANKINGS_SWITCHES)
        async with context.change_unless_deleted(await context.enter()) as change:
            preferences = replace(
                await preferences_of(change.db, context.player.id), **{self.name: self.value}
            )
            await save_preferences(change.db, context.player.id, preferences)
            await change.publish(SettingChanged(context.player.id, self.name))
        return preferences


@dataclass(frozen=True)
class ExportData(Command[Export]):
    most_bytes: int

    async def run(self, context: Context) -> Export:
        context.spend(_EXPORTS)
        await context.announce_wait()
        secrets = await services(context).calendar.secret_deals()
        return await export(
            context.db.reports, context.player.id, registry(context).export, secrets, self.most_bytes
        )


class DeleteData(Command[None]):
    async def run(self, context: Context) -> None:
        await delete_player(context, context.player.id)


async def delete_player(context: Context, player_id: int) -> None:
    async with context.change(player_id) as change:
        await change.publish(PlayerDeleted(player_id))
        await players.delete(change.db, player_id)
