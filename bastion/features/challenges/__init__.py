"""A shared deal, on which others' wins are ranked."""
