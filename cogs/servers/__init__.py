"""The servers feature in Discord."""
