"""Puzzles behind the door: their stock, ratings and races."""
