"""The commands of the practice feature."""
