"""Looking back at a game beside the solver's solution."""
