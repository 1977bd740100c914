"""A direct message when a streak is at risk."""
