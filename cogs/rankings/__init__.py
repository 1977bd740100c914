"""The rankings feature in Discord."""
