"""What reminders register with the core."""

from bastion.core.feature import Feature
from bastion.features.reminders import schedule
from data import jobs, reminders

REMINDERS = Feature(
    export=[*reminders.EXPORT, *jobs.EXPORT],
    listeners=[schedule.on_event],
    hourly=[schedule.add_missing_jobs],
)
