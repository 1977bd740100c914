"""The reminders feature in Discord."""
