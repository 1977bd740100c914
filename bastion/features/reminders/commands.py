"""A player's own time zone, and their reminder."""

from dataclasses import dataclass

from bastion.core import zones
from bastion.core.command import BotCommand, Command
from bastion.core.context import Context
from bastion.core.events import SettingChanged
from bastion.core.refusals import Refusal, RefusalCode
from bastion.features.accounts.commands.timezones import ReadZone
from bastion.features.reminders.schedule import next_time, retry, take
from bastion.features.reminders.views import Reminder, ReminderSettings
from data import reminders

_HORIZON = 26 * 3600  # longer than any day


class SeeReminder(Command[ReminderSettings]):
    async def run(self, context: Context) -> ReminderSettings:
        zone, stored = (
            await zones.of_player(context.db, context.player.id),
            await reminders.get(context.db, context.player.id),
        )
        return (
            ReminderSettings(zone, stored.hour, stored.was_refused)
            if stored
            else ReminderSettings(zone, None, False)
        )


@dataclass(frozen=True)
class SetReminder(Command[ReminderSettings]):
    """What is None keeps its value. A player with no zone takes that of the server where they ask."""

    hour: int | None
    zone: str | None  # as typed
    locale: str

    async def run(self, context: Context) -> ReminderSettings:
        if self.hour is not None and not 0 <= self.hour <= 23:
            raise Refusal(RefusalCode.NO_SUCH_THING)
        player_id, before = context.player.id, await SeeReminder().run(context)
        name = (
            before.zone.name or context.zone.name
            if self.zone is None
            else await ReadZone(self.zone).run(context)
        )
        hour = before.hour if self.hour is None else self.hour
        async with context.change_unless_deleted(await context.enter()) as change:
            if name and name != before.zone.name:
                await zones.move_player(change.db, player_id, name, change.now)
            if hour is not None:
                due_at = next_time(await zones.of_player(change.db, player_id), hour, change.now)
                await reminders.start(change.db, player_id, hour, self.locale, due_at)
            await change.publish(SettingChanged(player_id, "reminder"))
        return await SeeReminder().run(context)


class StopReminder(Command[ReminderSettings]):
    async def run(self, context: Context) -> ReminderSettings:
        await reminders.stop(context.db, context.player.id)
        return await SeeReminder().run(context)


class RemindersDue(BotCommand[list[int]]):
    async def run(self, context: Context) -> list[int]:
        return await reminders.due(context.db.reports, context.now, context.now + _HORIZON)


@dataclass(frozen=True)
class TakeReminder(Command[Reminder | None]):
    """A reminder is given once, unless `ReminderFailed` hands it back."""

    player_id: int

    async def run(self, context: Context) -> Reminder | None:
        async with context.change(self.player_id) as change:
            return await take(change.db, self.player_id, change.now)


@dataclass(frozen=True)
class ReminderFailed(Command[None]):
    player_id: int
    reminder: Reminder
    is_final: bool  # the player cannot be sent DMs

    async def run(self, context: Context) -> None:
        if self.is_final:
            await reminders.stop(context.db, self.player_id, was_refused=True)
        else:
            await retry(context.db, self.player_id, self.reminder, context.clock())


@dataclass(frozen=True)
class NoteDmChannel(Command[None]):
    player_id: int
    channel_id: int | None

    async def run(self, context: Context) -> None:
        await reminders.set_channel(context.db, self.player_id, self.channel_id)
