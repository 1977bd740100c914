"""The Journey: a hundred levels, from a first tap to a whole deal at par."""
