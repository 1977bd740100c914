"""A player's own settings, records and data."""

from dataclasses import dataclass, replace
from typing import Any

from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.events import PlayerDeleted, SettingChanged
from bastion.core.limits import EXPORTS
from bastion.core.preferences import Preferences, is_a_setting, preferences_of, save_preferences
from bastion.core.refusals import Refusal, RefusalCode
from bastion.features.accounts.export import export
from bastion.features.accounts.views import Export
from data import players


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
        context.spend(EXPORTS)
        await context.announce_wait()
        secrets = await context.app.calendar.secret_deals()
        return await export(context.db.reports, context.player.id, secrets, self.most_bytes)


class DeleteData(Command[None]):
    async def run(self, context: Context) -> None:
        async with context.change() as change:
            await change.publish(PlayerDeleted(context.player.id))
            await players.delete(change.db, context.player.id)
