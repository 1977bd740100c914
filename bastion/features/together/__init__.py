"""One board that a whole channel plays, with a referee."""
