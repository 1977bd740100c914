"""The commands of the rankings feature."""
