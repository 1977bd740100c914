"""The commands of the servers feature."""
