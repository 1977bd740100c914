"""A server's settings, members and roles."""
