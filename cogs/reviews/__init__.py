"""The reviews feature in Discord."""
