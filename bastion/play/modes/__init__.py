"""Each way to play, in a file of its own: what is allowed, what is secret, and what a finish does."""
