"""The races feature in Discord."""
