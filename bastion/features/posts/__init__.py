"""The daily post."""
