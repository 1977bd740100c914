"""The puzzles feature in Discord."""
