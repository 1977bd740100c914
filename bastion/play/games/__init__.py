"""A game behind the door: dealing it, loading it, taking a turn in it and showing it."""
