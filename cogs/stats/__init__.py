"""The stats feature in Discord."""
