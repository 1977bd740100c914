"""A player's own settings, records and data."""

from dataclasses import dataclass, replace
from typing import Any

from bastion.engine.position import Variant
from bastion.play.door.command import Command
from bastion.play.events import PlayerDeleted, SettingChanged
from bastion.play.limits import EXPORTS
from bastion.play.players import records
from bastion.play.players.export import export
from bastion.play.players.preferences import is_a_setting, preferences_of, save_preferences
from bastion.play.refusals import Refusal, Why
from bastion.play.servers import champions, rankings
from bastion.play.views.profile import Export, Preferences, Record
from bastion.play.views.scores import Streak
from bastion.play.visit import Visit
from data import players

_BEST = 3


class SeeSettings(Command[Preferences]):
    async def run(self, visit: Visit) -> Preferences:
        return await preferences_of(visit.db, visit.player.id)


@dataclass(frozen=True)
class ChangeSetting(Command[Preferences]):
    name: str
    value: Any

    async def run(self, visit: Visit) -> Preferences:
        if not is_a_setting(self.name, self.value):
            raise Refusal(Why.NO_SUCH_THING)
        async with visit.change_unless_deleted(await visit.enter()) as change:
            preferences = replace(await preferences_of(change.db, visit.player.id), **{self.name: self.value})
            await save_preferences(change.db, visit.player.id, preferences)
            await change.publish(SettingChanged(visit.player.id, self.name))
        return preferences


@dataclass(frozen=True)
class SeeRecord(Command[Record]):
    variant: Variant = Variant.BASTION

    async def run(self, visit: Visit) -> Record:
        await visit.warn_of_wait()
        db, player_id, secrets = visit.db, visit.player.id, await visit.house.calendar.secret_deals()
        results = await records.results(
            db.reports, player_id, self.variant, await visit.first_open_day(), secrets
        )
        has_a_daily = self.variant is Variant.BASTION
        return Record(
            self.variant,
            results,
            Streak.of(result.win is not None for result in results),
            records.by_merit(results)[:_BEST],
            await rankings.streak(visit) if has_a_daily else None,
            await champions.titles_of(db, player_id, visit.house.clock()) if has_a_daily else [],
            await preferences_of(db, player_id),
        )


@dataclass(frozen=True)
class ExportData(Command[Export]):
    most_bytes: int

    async def run(self, visit: Visit) -> Export:
        visit.spend(EXPORTS)
        await visit.warn_of_wait()
        secrets = await visit.house.calendar.secret_deals()
        return await export(visit.db.reports, visit.player.id, secrets, self.most_bytes)


class DeleteData(Command[None]):
    async def run(self, visit: Visit) -> None:
        async with visit.change() as change:
            await change.publish(PlayerDeleted(visit.player.id))
            await players.delete(change.db, visit.player.id)
