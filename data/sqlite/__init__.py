"""The database as one file on this machine."""
