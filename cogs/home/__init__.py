"""The home screen in Discord."""
