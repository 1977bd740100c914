"""The Journey in chat."""
