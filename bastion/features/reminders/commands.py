"""A player's own time zone, and their reminder."""

from dataclasses import dataclass

from bastion.core import zones
from bastion.core.bot_command import bot_command
from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.events import SettingChanged
from bastion.core.refusals import Refusal, RefusalCode
from bastion.features.accounts.commands.timezones import ReadZone
from bastion.features.reminders import schedule
from bastion.features.reminders.views import Reminder, ReminderSettings
from data import reminders
from data.zones import set_for_player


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
    """Set the hour and the zone. What is None is kept, and a player with no zone takes their server's."""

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
                await set_for_player(change.db, player_id, name)
            if hour is not None:
                await schedule.start(change, player_id, hour, self.locale)
            await change.publish(SettingChanged(player_id, "reminder"))
        return await SeeReminder().run(context)


class StopReminder(Command[ReminderSettings]):
    async def run(self, context: Context) -> ReminderSettings:
        await reminders.stop(context.db, context.player.id)
        return await SeeReminder().run(context)


@bot_command
async def begin_reminder(context: Context, player_id: int) -> Reminder | None:
    """Return today's reminder if it is owed, and note that it may arrive from now on."""
    if reminder := await schedule.owed(context.db, player_id, context.clock()):
        await reminders.note_try(context.db, player_id, context.now)
    return reminder


@bot_command
async def plan_next_reminder(context: Context, player_id: int, sent: Reminder | None) -> int | None:
    """Note the reminder that was sent, if any, and return when the next is due."""
    async with context.change(player_id) as change:
        if sent:
            await reminders.note_sent(change.db, player_id, sent.day)
        return await schedule.plan_next(change.db, player_id, change.now)


@bot_command
async def note_dms_closed(context: Context, player_id: int) -> None:
    await reminders.stop(context.db, player_id, was_refused=True)


@bot_command
async def note_dm_channel(context: Context, player_id: int, channel_id: int | None) -> None:
    await reminders.set_channel(context.db, player_id, channel_id)
