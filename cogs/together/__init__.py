"""Playing together in Discord."""
