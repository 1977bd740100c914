"""What every game shares: commands, loading, turns, events and refusals. It knows no feature."""
