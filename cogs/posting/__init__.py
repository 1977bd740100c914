"""The daily post: sent to each server exactly once, and kept up to date."""
