"""A player's own time zone, and their reminder."""

from dataclasses import dataclass

from bastion.play.door.command import Command
from bastion.play.door.placing import ReadZone
from bastion.play.events import SettingChanged
from bastion.play.refusals import Refusal, Why
from bastion.play.servers import zones
from bastion.play.servers.reminders import next_time, retry, take
from bastion.play.views.coming_back import Reminder, Reminding
from bastion.play.visit import Visit
from data import reminders

_HORIZON = 26 * 3600  # longer than any day


class SeeReminding(Command[Reminding]):
    async def run(self, visit: Visit) -> Reminding:
        zone, stored = (
            await zones.of_player(visit.db, visit.player.id),
            await reminders.get(visit.db, visit.player.id),
        )
        return Reminding(zone, stored.hour, stored.was_refused) if stored else Reminding(zone, None, False)


@dataclass(frozen=True)
class SetReminding(Command[Reminding]):
    """What is None keeps its value. A player with no zone takes that of the server where they ask."""

    hour: int | None
    zone: str | None  # as typed
    locale: str

    async def run(self, visit: Visit) -> Reminding:
        if self.hour is not None and not 0 <= self.hour <= 23:
            raise Refusal(Why.NO_SUCH_THING)
        player_id, before = visit.player.id, await SeeReminding().run(visit)
        name = (
            before.zone.name or visit.zone.name if self.zone is None else await ReadZone(self.zone).run(visit)
        )
        hour = before.hour if self.hour is None else self.hour
        async with visit.change_unless_deleted(await visit.enter()) as change:
            if name and name != before.zone.name:
                await zones.move_player(change.db, player_id, name, change.now)
            if hour is not None:
                due_at = next_time(await zones.of_player(change.db, player_id), hour, change.now)
                await reminders.start(change.db, player_id, hour, self.locale, due_at)
            await change.publish(SettingChanged(player_id, "reminder"))
        return await SeeReminding().run(visit)


class StopReminding(Command[Reminding]):
    async def run(self, visit: Visit) -> Reminding:
        await reminders.stop(visit.db, visit.player.id)
        return await SeeReminding().run(visit)


class RemindersDue(Command[list[int]]):
    async def run(self, visit: Visit) -> list[int]:
        return await reminders.due(visit.db.reports, visit.now, visit.now + _HORIZON)


@dataclass(frozen=True)
class TakeReminder(Command[Reminder | None]):
    """A reminder is given once, unless `ReminderFailed` hands it back."""

    player_id: int

    async def run(self, visit: Visit) -> Reminder | None:
        async with visit.house.changes.begin(self.player_id) as change:
            return await take(change.db, self.player_id, change.now)


@dataclass(frozen=True)
class ReminderFailed(Command[None]):
    player_id: int
    reminder: Reminder
    is_final: bool  # the player cannot be sent DMs

    async def run(self, visit: Visit) -> None:
        if self.is_final:
            await reminders.stop(visit.db, self.player_id, was_refused=True)
        else:
            await retry(visit.db, self.player_id, self.reminder, visit.house.clock())


@dataclass(frozen=True)
class NoteDmChannel(Command[None]):
    player_id: int
    channel_id: int | None

    async def run(self, visit: Visit) -> None:
        await reminders.set_channel(visit.db, self.player_id, self.channel_id)
