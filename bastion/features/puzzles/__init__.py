"""The Mini and numbered puzzles, in which each move is judged."""
