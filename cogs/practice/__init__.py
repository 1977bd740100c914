"""The practice feature in Discord."""
