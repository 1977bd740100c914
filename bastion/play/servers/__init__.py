"""A server's days, results, champions and posts, and what brings its players back."""
