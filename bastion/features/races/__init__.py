"""Three minutes of puzzles against others."""
