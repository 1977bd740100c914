"""Showing a result to a channel."""
