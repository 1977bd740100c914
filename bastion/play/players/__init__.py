"""What is kept about each player."""
