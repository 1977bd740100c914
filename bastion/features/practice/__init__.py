"""Whole games on any deal, with every aid."""
