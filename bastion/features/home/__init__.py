"""The home screen, and the ways from one feature to another."""
