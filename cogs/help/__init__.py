"""The help feature in Discord."""
