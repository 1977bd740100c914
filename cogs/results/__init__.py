"""Results: a server's rankings, a Mini's steps compared, and past champions."""
