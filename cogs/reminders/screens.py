"""A player's reminder, and its settings."""

from datetime import datetime

from discord import ButtonStyle

from bastion.features.reminders.views import Reminder, ReminderSettings
from bastion.words import _, in_context, plural
from cogs.kit.day_buttons import play_buttons
from cogs.kit.markup import moment
from cogs.kit.navigation import menu_button
from cogs.kit.panel import panel
from cogs.kit.screen import Control, Screen, button, menu, option
from cogs.reminders.zones import zone_menus


def reminding_screen(reminding: ReminderSettings, now: datetime, *, offers_ping: bool) -> Screen:
    if reminding.hour is not None:
        state = _(
            "**On.** I'll send you a DM at {hour}:00, on days when your streak is waiting.",
            hour=f"{reminding.hour:02}",
        )
    else:
        state = _("**Off.** For a DM on days when your streak is waiting, choose an hour.")
    lines = [
        state,
        *([_("Your DMs were closed to me, so I stopped.")] if reminding.was_refused else []),
        _("Time zone: `{zone}`", zone=reminding.zone.label),
        "-# " + _("Your streak and your games in DMs follow this zone. For another city, use /reminder."),
    ]
    hours = [option(f"{hour:02}:00", str(hour), chosen=hour == reminding.hour) for hour in range(24)]
    buttons = [
        *([] if reminding.hour is None else [_stop()]),
        *([button(in_context("button", "Ping me"), "ping-me")] if offers_ping else []),
        menu_button(),
    ]
    selects = [menu(_("Hour"), "reminder-hour", hours), *zone_menus(now)]
    return panel(_("Reminder"), lines, [*([each] for each in selects), buttons])


def reminder_screen(reminder: Reminder) -> Screen:
    when = moment(reminder.ends_at, "R")
    if reminder.would_end:
        words = plural(
            "🔥 Your {count}-day streak ends {when}. The Mini or the full deal keeps it.",
            "🔥 Your {count}-day streak ends {when}. The Mini or the full deal keeps it.",
            reminder.streak,
            when=when,
        )
    else:
        words = plural(
            "🔥 Your {count}-day streak is waiting. Today's Mini closes {when}.",
            "🔥 Your {count}-day streak is waiting. Today's Mini closes {when}.",
            reminder.streak,
            when=when,
        )
    return Screen(content=words, rows=[[*play_buttons(reminder.day), _stop()]])


def _stop() -> Control:
    return button(in_context("button", "Stop"), "stop-reminders", ButtonStyle.danger)
