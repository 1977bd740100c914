"""The shares feature in Discord."""
