"""A position in, picture bytes out."""
