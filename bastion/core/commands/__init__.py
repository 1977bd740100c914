"""The commands that work on any game."""
