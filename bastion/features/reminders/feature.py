"""What reminders register with the core."""

from bastion.core.feature import Feature
from bastion.features.reminders.schedule import on_event
from data import reminders

REMINDERS = Feature(export=reminders.EXPORT, listeners=[on_event])
