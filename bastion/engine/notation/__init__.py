"""Moves as players type and read them."""
